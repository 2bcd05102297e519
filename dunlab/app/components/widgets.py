"""Small pieces that every page uses: folds, buttons, and showing text as text."""

import posixpath
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dunlab.app import state
from dunlab.app.budget.views import NotReadyError
from dunlab.core.errors import DunlabError
from dunlab.formats.web.sources import module_source, style_source
from dunlab.model.level import Level


def plain(text: object) -> str:
    """Text for a label or message, so that Streamlit's Markdown shows it letter for letter."""
    escaped = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(str(text).splitlines()))
    # Streamlit finds emoji codes, bare addresses and arrows after it has taken escapes out.
    return re.sub(r"(\\[:@~]|www|\\[<-](?=\\[>-]))(?=\S)", "\\1\u2060", escaped)


def show_refusal(key: str) -> None:
    """Why the text in a bound widget was not taken."""
    if message := state.refusal(key):
        st.error(plain(message))


def icon_button(label: str, icon: str, on_click: Callable[[], None], **options: Any) -> None:
    """The style sheet hides the label from sight, but screen readers still get it."""
    st.button(label, f"icon-{icon}", label, on_click=on_click, icon=f":material/{icon}:", **options)


def menu(
    label: str, key: str, value: Any, change: Any, labels: Mapping[Any, str], **options: Any
) -> None:
    """A bound menu with a label for each value. It takes no typing, unless `filter_mode` says."""
    options = {"format_func": labels.__getitem__, "filter_mode": None} | options
    state.bound(st.selectbox, key, value, change)(label, labels, **options)


def switcher(
    label: str, key: str, value: str, change: Callable[[str], None], labels: Mapping[str, str]
) -> None:
    """A bound row of buttons, one of which is always on. Only a screen reader gets its label."""
    state.bound(st.segmented_control, key, value, change)(
        label, labels, format_func=labels.__getitem__, required=True, label_visibility="collapsed"
    )


def workbench() -> tuple[DeltaGenerator, DeltaGenerator, DeltaGenerator]:
    """Containers for the maps, the settings and the details. A phone stacks them in that order."""
    bench = st.container(key="workbench")
    stage, panel, details = (bench.container(key=key) for key in ("stage", "panel", "details"))
    return stage, panel, details


def fold(label: str, key: str, icon: str | None = None) -> Any:
    """An expander whose content should be built only `if fold.open`."""
    return st.expander(label, key=f"fold-{key}", icon=icon, on_change="rerun")


def keep_fold_in_view(key: str) -> None:
    """Call inside a fold that may stand at the foot of the screen."""
    component("fold_in_view")(key=f"in-view-{key}")


def in_designers_words(warning: str, level: Level) -> str:
    """A level's warning names settings as code does. Here they get their sliders' labels."""
    params = level.recipe.params if level.recipe else {}
    return re.sub(
        r"`(\w+)`",
        lambda name: f"“{params[name[1]].label}”" if name[1] in params else name[1],
        warning,
    )


@contextmanager
def errors_shown() -> Iterator[None]:
    """An error ends this block with its message, and long work with its progress.

    The rest of the page is still drawn.
    """
    try:
        yield
    except NotReadyError as waiting:
        waiting.show()
    except DunlabError as error:
        st.error(plain(error))


def show_warnings(level: Level) -> None:
    for warning in level.warnings:
        st.warning(plain(in_designers_words(warning, level)), icon=":material/warning:")


@cache
def asset(name: str) -> str:
    return files("dunlab.app").joinpath(name).read_text(encoding="utf-8")


def script(name: str) -> str:
    """A component's module, as the one text that Streamlit takes."""
    return module_source(f"app/components/{name}.js")


def component(name: str, **options: Any) -> Callable[..., Any]:
    """The component in `name.js` and any `name.css`, such as "maps/viewer".

    Call this at each use, because each Streamlit runtime has a registry of its own.
    """
    return st.components.v2.component(
        f"dunlab_{posixpath.basename(name)}", js=script(name), css=_style_sheet(name), **options
    )


def _style_sheet(name: str) -> str | None:
    path = f"app/components/{name}.css"
    return style_source(path) if files("dunlab").joinpath(path).is_file() else None
