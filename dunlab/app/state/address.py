"""Keeps the address bar and the session in step, in both directions."""

from urllib.parse import urlencode

import streamlit as st

from dunlab.app.state import kept
from dunlab.app.state.history import step
from dunlab.app.state.recipes import recipe
from dunlab.app.state.saved import SavedRecipe, first_recipe
from dunlab.app.state.values import declared
from dunlab.app.state.visit import session
from dunlab.core.errors import DunlabError, quoted, suggestion
from dunlab.recipes.links import (
    B_PREFIX,
    VIEW_NAMES,
    Notices,
    b_fields,
    read_b,
    read_recipe,
    read_stack,
    split_link,
)
from dunlab.recipes.presets import PRESETS
from dunlab.recipes.recipe import link_fields

_MOST_NOTICES = 8


def reported_pairs() -> list[tuple[str, str]]:
    return [(name, text) for name in st.query_params for text in st.query_params.get_all(name)]


def follow(pairs: list[tuple[str, str]]) -> None:
    """Open the address if the visitor has moved it: a new visit, or Back or Forward."""
    now = session()
    is_new_visit = now.address.held is None
    if not now.address.is_news(pairs, now.receipt_seen):
        return
    if is_new_visit:
        # A faulty link stays in the address bar, so that its reader can see what is wrong.
        has_faults = bool(_open(pairs).faults)
        now.address_stands_for = fields() if has_faults else None
    else:
        with step():
            reopen()


def reopen() -> None:
    """Open the address that Back or Forward has led to."""
    now = session()
    assert isinstance(now.address.held, list)
    _open(now.address.held)
    now.address_stands_for = fields()  # Rewriting it would wipe out the way Forward.
    for widget in now.widgets.values():
        widget.refusal = ""


def publish() -> None:
    """Write what is on screen to the address bar."""
    now, wanted = session(), fields()
    if wanted == now.address_stands_for and not now.address.on_its_way:
        return
    now.address_stands_for = None
    if not now.address.shows(list(wanted.items())):
        now.address.note_sent(list(wanted.items()), now.receipts_sent + 1)
        st.query_params.from_dict(wanted)


def query() -> str:
    """The link to what is on screen, from after its "?"."""
    return urlencode(fields())


def fields() -> dict[str, str]:
    now = session()
    view = b_fields(recipe(), recipe(b=True)) if now.b else {}
    return link_fields(recipe(), kept.with_looks(now.fields) | view)


def _open(pairs: list[tuple[str, str]]) -> Notices:
    now, notices = session(), Notices()
    try:
        fields = split_link(urlencode(pairs), notices)
    except DunlabError as error:
        fields = {}
        notices.faults.append(str(error))
    view = {name: text for name, text in fields.items() if name in VIEW_NAMES or "." in name}
    a = read_recipe(fields, notices) if len(fields) > len(view) else first_recipe()
    b = read_b(a, fields, notices)
    now.a, now.b = SavedRecipe.of(a), SavedRecipe.of(b) if b else None
    now.preset_seed = a.seed if any(a == preset.recipe for preset in PRESETS.values()) else None
    now.fields = {
        name: text
        for name, text in view.items()
        if not name.startswith(B_PREFIX) and _is_good(name, text, notices)
    }
    read_stack(a, now.fields, notices)
    now.large_work_allowed = False
    now.notices = [*notices.faults, *notices.remarks]
    if (more := len(now.notices) - _MOST_NOTICES) > 1:
        now.notices[_MOST_NOTICES:] = [f"{more} more parts of the link could not be read."]
    return notices


def _is_good(name: str, text: str, notices: Notices) -> bool:
    known = declared(name)
    if name not in known:
        hint = suggestion(name, known)
        notices.remarks.append(f"The link's {quoted(name)} means nothing here.{hint}")
        return False
    try:
        known[name].parse(text)
    except DunlabError as error:
        notices.faults.append(f"The link's {name} was passed over. {error}")
        return False
    return True
