"""The designer's own pieces, one to a row. Each cell is a bound widget, so each has undo."""

from dataclasses import asdict
from functools import partial
from itertools import count
from typing import Any

import streamlit as st

from dunlab.app import state
from dunlab.app.components.widgets import plain
from dunlab.app.pages.draw.renaming import follow_rename
from dunlab.app.state import action, bound
from dunlab.core.errors import DunlabError
from dunlab.model.level import Level
from dunlab.model.own_pieces import FIELDS, LETTERS, Own, OwnPiece, kinds_of
from dunlab.model.pieces import MOST_OWN, OwnKind
from dunlab.model.stats import count_name
from dunlab.recipes.recipe import own_of
from dunlab.render.legend import sample_of
from dunlab.render.pictures import screen_uri
from dunlab.render.tileset import entity_pixels

# The fields that are always in view, with their widths in pixels. The rest are under "More".
_COLUMNS = {"name": 168, "where": 136, "least": 68, "most": 68, "colour": 52, "blocks": 88}
_FOLDED = "sprite", "letter", "min_depth", "max_depth", "spacing", "floors"
_FOLDED_WIDTH = 136


def show_pieces_table(level: Level) -> None:
    own = own_of(state.recipe())
    with st.container(key="own-pieces", gap="xsmall"):
        for place, kind in enumerate(kinds_of(own)):
            _show_row(own, place, kind, level)
        with st.container(horizontal=True, vertical_alignment="center", key="own-pieces-foot"):
            is_full = len(own) == MOST_OWN
            st.button("Add a piece", icon=":material/add:", on_click=action(_add), disabled=is_full)
            bound(st.toggle, "keep-ours", state.recipe().values["furnish"], _keep_ours)(
                "dunlab’s own furniture too"
            )
            if not own:
                st.caption("Your game’s monsters, items and scenery. The seed places them.")


def _show_row(own: Own, place: int, kind: OwnKind, level: Level) -> None:
    row = st.container(
        horizontal=True, gap="xsmall", vertical_alignment="bottom", key=f"own-row-{place}"
    )
    with row:
        icon = screen_uri(entity_pixels(level.theme, sample_of(kind)))
        placed = level.stats.get(count_name(kind), 0)
        shown = f'<img alt="" src="{icon}">×{placed:,}'
        st.html(f'<span class="own-icon" title="On this map">{shown}</span>', width=68)
        keys = [_show_cell(own, place, field, width) for field, width in _COLUMNS.items()]
        more = st.popover("More", key=f"own-more-{place}", on_change="rerun")
        if more.open:
            with more, st.container(horizontal=True, gap="xsmall", width=2 * _FOLDED_WIDTH + 12):
                _show_refusals([_show_cell(own, place, each, _FOLDED_WIDTH) for each in _FOLDED])
        st.button(
            f"Remove {plain(kind)}",
            f"icon-delete-piece-{place}",
            icon=":material/delete:",
            on_click=action(_remove, kind),
        )
    # Always a container, so that a message does not take the focus from a box below it.
    with st.container(key=f"notices-own-row-{place}"):
        _show_refusals(keys)


def _show_refusals(keys: list[str]) -> None:
    for message in filter(None, map(state.refusal, keys)):
        st.error(plain(message))


def _show_cell(own: Own, place: int, field: str, width: int) -> str:
    """Gives its key."""
    param, value, key = FIELDS[field], getattr(own[place], field), f"own-{field}-{place}"
    options: dict[str, Any] = {"width": width, "help": None if field in _COLUMNS else param.help}
    widget: Any = st.text_input
    if field == "letter":
        taken = {each.letter for each in own} - {value}
        letters = dict.fromkeys([*(each for each in LETTERS if each not in taken), value])
        widget, options["options"] = st.selectbox, list(letters)
    elif field == "colour":
        widget, value = st.color_picker, f"#{value}"
    elif param.choices:
        widget = st.selectbox
        options |= {"options": list(param.choices), "format_func": param.choices.__getitem__}
    elif param.is_number:  # With no limits here, one that is passed gets our message.
        widget, options["step"] = st.number_input, 1
    elif isinstance(value, bool):
        widget = st.checkbox
    else:
        options["autocomplete"] = "off"
    bound(widget, key, value, partial(_change, place, field))(param.label, **options)
    return key


def _rows() -> list[dict[str, Any]]:
    return [asdict(each) for each in own_of(state.recipe())]


def _set(rows: list[dict[str, Any]]) -> None:
    state.set_recipe(state.recipe().replace(pieces=rows))


def _change(place: int, field: str, value: Any) -> None:
    rows = _rows()
    if place >= len(rows):  # Undo has taken the row away.
        return
    row, old = rows[place], OwnPiece(**rows[place])
    row[field] = value
    if field in ("least", "most") and row["least"] > row["most"] >= 0:
        row["least"] = row["most"] = value
    if field == "name" and _letter_may_follow(old):
        row["letter"] = ""
    before = state.recipe()
    _set(rows)
    if field == "name":
        follow_rename(before, old.name, own_of(state.recipe())[place].name)


def _letter_may_follow(old: OwnPiece) -> bool:
    """A letter that came from the name changes with it, unless something is drawn with it."""
    values = state.recipe().values
    is_drawn = old.letter in f"{values['drawing']}{values['vaults']}"
    return old.letter.lower() in old.name.lower() and not is_drawn


def _add() -> None:
    rows = _rows()
    taken = {count_name(row["name"]) for row in rows}
    names = (f"new piece {number}".removesuffix(" 1") for number in count(1))
    name = next(name for name in names if count_name(name) not in taken)
    try:
        _set([*rows, {"name": name, "where": "room", "least": 3, "most": 6}])
    except DunlabError as error:
        state.announce(str(error))


def _remove(name: str) -> None:
    _set([row for row in _rows() if row["name"] != name])


def _keep_ours(is_on: object) -> None:
    state.set_recipe(state.recipe().replace(furnish=is_on))
