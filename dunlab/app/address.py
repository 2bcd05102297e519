"""Keeps the address bar and the session in step, in both directions."""

import importlib
from collections.abc import Mapping
from urllib.parse import urlencode

import streamlit as st

from dunlab.app import state
from dunlab.app.linked import DECLARED, PAGE_MODULES
from dunlab.core.errors import DunlabError, quoted, suggestion
from dunlab.recipes.links import (
    VIEW_NAMES,
    Notices,
    link_fields,
    read_recipe,
    recipe_fields,
    split_link,
)
from dunlab.recipes.recipe import Recipe

_B = "b."
_MOST_NOTICES = 8


def has_moved() -> bool:
    """Whether the address is not the one last seen: a new visit, or Back or Forward."""
    return _pairs() != st.session_state.get("address")


def follow() -> None:
    """Open the address if it has moved."""
    if not has_moved():
        return
    pairs = _pairs()
    is_new_visit = "address" not in st.session_state
    st.session_state["address"] = pairs
    if not is_new_visit:
        state.checkpoint()
    notices = _open(pairs)
    # A link that could not be read whole stays in the address bar until something is changed.
    st.session_state["published"] = _fields() if notices.faults else None


def overrule() -> None:
    """The visitor has changed something, so their address is behind and must not be followed."""
    if has_moved():
        st.session_state["address"], st.session_state["published"] = _pairs(), None


def publish() -> None:
    """Write what is on screen to the address bar."""
    fields = _fields()
    if fields != st.session_state.get("published"):
        st.query_params.from_dict(fields)
        st.session_state["address"], st.session_state["published"] = _pairs(), fields


def _pairs() -> list[tuple[str, str]]:
    return [(name, text) for name in st.query_params for text in st.query_params.get_all(name)]


def _fields() -> dict[str, str]:
    now = state.session()
    other = recipe_fields(now.other) if now.other else {}
    view = {_B + name: text for name, text in other.items() if name != "seed"}
    return link_fields(now.recipe, now.fields | view)


def _open(pairs: list[tuple[str, str]]) -> Notices:
    now, notices = state.session(), Notices()
    try:
        fields = split_link(urlencode(pairs), notices)
    except DunlabError as error:
        fields = {}
        notices.faults.append(str(error))
    view = {name: text for name, text in fields.items() if name in VIEW_NAMES or "." in name}
    now.recipe = read_recipe(fields, notices) if len(fields) > len(view) else state.first_recipe()
    now.other = _read_other(now.recipe, view, notices)
    now.fields = {
        name: text
        for name, text in view.items()
        if not name.startswith(_B) and _is_good(name, text, notices)
    }
    now.large_work_allowed = False
    now.notices = [*notices.faults, *notices.remarks]
    if (more := len(now.notices) - _MOST_NOTICES) > 1:
        now.notices[_MOST_NOTICES:] = [f"{more} more parts of the link could not be read."]
    return notices


def _read_other(recipe: Recipe, view: Mapping[str, str], notices: Notices) -> Recipe | None:
    """Settings B. A hand-typed link need name only those that differ from A."""
    given = {name.removeprefix(_B): text for name, text in view.items() if name.startswith(_B)}
    if not given:
        return None
    if given.get("generator", recipe.generator).lower() == recipe.generator:
        given = recipe_fields(recipe) | given
    own = Notices()
    other = read_recipe(given, own)
    notices.faults += [f"Settings B: {fault}" for fault in own.faults]
    notices.remarks += [f"Settings B: {remark}" for remark in own.remarks]
    return other


def _is_good(name: str, text: str, notices: Notices) -> bool:
    if name not in DECLARED:
        page = name.partition(".")[0]
        importlib.import_module(PAGE_MODULES.get(page, PAGE_MODULES["playground"]))
    if name not in DECLARED:
        hint = suggestion(name, DECLARED)
        notices.remarks.append(f"The link's {quoted(name)} means nothing here.{hint}")
        return False
    try:
        DECLARED[name].parse(text)
    except DunlabError as error:
        notices.faults.append(f"The link's {name} was passed over. {error}")
        return False
    return True
