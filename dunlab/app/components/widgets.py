"""Small pieces that every page uses: binding a widget to the session, and showing text as text."""

import re
import time
from collections.abc import Callable
from functools import cache, partial
from importlib.resources import files
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dunlab.app import address, state
from dunlab.app.echoes import echoes
from dunlab.app.linked import Linked
from dunlab.core.errors import DunlabError
from dunlab.model.level import Level

_Value = TypeVar("_Value")
_HEAD_START = 0.04  # seconds


def plain(text: object) -> str:
    """Text for a label or message, so that Streamlit's Markdown shows it letter for letter."""
    escaped = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(str(text).splitlines()))
    # Streamlit finds emoji codes, bare addresses and arrows after it has taken escapes out.
    return re.sub(r"(\\[:@~]|www|\\[<-](?=\\[>-]))(?=\S)", "\\1\u2060", escaped)


def action(change: Callable[..., object], *arguments: object) -> Callable[[], None]:
    """A callback, for `on_click`, that changes the session."""

    def run() -> None:
        change(*arguments)
        state.session().notices.clear()
        address.overrule()
        echoes().has_acted = True

    return run


def bound(key: str, value: _Value, change: Callable[[_Value], object]) -> dict[str, Any]:
    """Arguments for a widget that shows `value` and hands each new value to `change`.

    If `change` raises `DunlabError`, what was typed stays, and `show_refusal` says why.
    """
    refusals = _refusals()
    if key in refusals and (refusals[key][0] != value or key not in st.session_state):
        del refusals[key]
    if key not in refusals:
        echoes().send(key, value)

    def take() -> None:
        refusals.pop(key, None)
        try:
            change(st.session_state[key])
        except DunlabError as error:
            refusals[key] = value, str(error)

    return {"key": key, "on_change": partial(echoes().receive, key, action(take))}


def bound_to(linked: Linked[Any]) -> dict[str, Any]:
    """Arguments for a widget that edits a value in the link. Its key is the value's name."""
    return bound(linked.name, linked.value, linked.set)


def show_refusal(key: str) -> None:
    if key in _refusals():
        st.error(plain(_refusals()[key][1]))


def _refusals() -> dict[str, tuple[object, str]]:
    """By widget key: the value that still stands, and what was wrong with the new one."""
    found: dict[str, tuple[object, str]] = st.session_state.setdefault("refusals", {})
    return found


def icon_button(label: str, icon: str, on_click: Callable[[], None], **options: Any) -> None:
    """The style sheet hides the label from sight, but screen readers still get it."""
    st.button(label, f"icon-{icon}", label, on_click=on_click, icon=f":material/{icon}:", **options)


def workbench() -> tuple[DeltaGenerator, DeltaGenerator, DeltaGenerator]:
    """Places for the maps, the settings beside them, and details. A phone stacks them so."""
    bench = st.container(key="workbench")
    stage, panel, details = (bench.container(key=key) for key in ("stage", "panel", "details"))
    return stage, panel, details


def give_head_start() -> None:
    """The browser draws what has arrived in one go, so the rest of a page would hold maps up."""
    time.sleep(_HEAD_START)


def fold(label: str, key: str, icon: str | None = None) -> Any:
    """An expander whose content should be built only `if fold.open`."""
    return st.expander(label, key=f"fold-{key}", icon=icon, on_change="rerun")


def in_designers_words(warning: str, level: Level) -> str:
    """A level's warning names settings as code does. Here they get their sliders' labels."""
    params = level.recipe.params if level.recipe else {}
    return re.sub(
        r"`(\w+)`",
        lambda name: f"“{params[name[1]].label}”" if name[1] in params else name[1],
        warning,
    )


def show_warnings(level: Level) -> None:
    for warning in level.warnings:
        st.warning(plain(in_designers_words(warning, level)), icon=":material/warning:")


@cache
def asset(name: str) -> str:
    return files("dunlab.app").joinpath(name).read_text(encoding="utf-8")


def component(name: str) -> Callable[..., Any]:
    """The component in `name.js` and `name.css`. Call it at each use: runtimes come and go."""
    return st.components.v2.component(
        f"dunlab_{name}", js=asset(f"components/{name}.js"), css=asset(f"components/{name}.css")
    )
