"""The designer's own pieces, one to a row. Each cell is a bound widget, so each has undo."""

from dataclasses import asdict
from functools import partial
from itertools import count
from typing import Any

import streamlit as st

from dunlab.app import state
from dunlab.app.components.files.downloads import download_button
from dunlab.app.components.files.uploads import show_uploader
from dunlab.app.components.widgets import plain, show_refusal
from dunlab.app.pages.draw import edits
from dunlab.app.pages.draw.renaming import follow_rename
from dunlab.app.state import action, bound
from dunlab.app.state.vaults import vaults
from dunlab.core.errors import DunlabError, quoted
from dunlab.core.wording import capitalised
from dunlab.formats.exporting.spreadsheet import pieces_csv
from dunlab.formats.importing.reading import decoded
from dunlab.model.areas import DECOR_THEMES
from dunlab.model.level import Level
from dunlab.model.own_pieces import (
    FIELDS,
    LETTERS,
    MOST_PLACED,
    PLACES,
    Own,
    OwnPiece,
    kinds_of,
    read_pieces,
)
from dunlab.model.pieces import MOST_OWN, OwnKind
from dunlab.model.stats import count_name
from dunlab.recipes.recipe import own_of
from dunlab.render.legend import sample_of
from dunlab.render.pictures import screen_uri
from dunlab.render.tileset import entity_pixels

# The fields that are always in view, with their widths in pixels. The rest are under "More".
_COLUMNS = {
    "name": 150,
    "where": 128,
    "least": 62,
    "most": 62,
    "weight": 62,
    "cost": 62,
    "colour": 48,
}
_FOLDED = "sprite", "letter", "min_depth", "max_depth", "group", "spacing", "floors", "counts_as"
_FOLDED_WIDTH = 136
_FIRST_COUNTS, _FIRST_BUDGET = {"least": 3, "most": 6}, 30


def show_pieces_table(level: Level) -> None:
    own, values = own_of(state.recipe()), state.recipe().values
    with st.container(key="own-pieces", gap="xsmall"):
        for place, kind in enumerate(kinds_of(own)):
            _show_row(own, place, kind, level)
        with st.container(horizontal=True, vertical_alignment="center", key="own-pieces-foot"):
            is_full = len(own) == MOST_OWN
            st.button("Add a piece", icon=":material/add:", on_click=action(_add), disabled=is_full)
            _show_spreadsheet(own)
            bound(st.toggle, "keep-ours", values["furnish"], partial(edits.change, "furnish"))(
                "dunlab’s own furniture too"
            )
            if not own:
                st.caption("Your game’s monsters, items and scenery. The seed places them.")
        if any(each.weight for each in own):
            with st.container(horizontal=True, vertical_alignment="bottom"):
                change = partial(edits.change, "piece_budget")
                bound(st.number_input, "own-budget", values["piece_budget"], change)(
                    "Budget", step=5, width=150
                )
                spent = level.stats["budget_spent"]
                st.caption(f"{spent:,} spent on this map, by weight, on the pieces that have one.")
            show_refusal("own-budget")


def _show_spreadsheet(own: Own) -> None:
    def take(name: str, file: bytes) -> None:
        if not read_pieces(text := decoded(file)):
            raise DunlabError("It has no pieces.")
        _set(text)
        state.set_unbound("own-csv", False)
        state.announce(f"The pieces are now those of {quoted(name)}.")

    menu = st.popover("Spreadsheet", icon=":material/table:", key="own-csv", on_change="rerun")
    if menu.open:
        with menu:
            download_button("Save as CSV", "own-download", "pieces.csv", partial(pieces_csv, own))
            label = "Replace the table with a CSV file, one piece to a row"
            show_uploader(label, "own-upload", take, "csv", "tsv", "txt")


def _show_row(own: Own, place: int, kind: OwnKind, level: Level) -> None:
    row = st.container(
        horizontal=True, gap="xsmall", vertical_alignment="bottom", key=f"own-row-{place}"
    )
    with row:
        icon = screen_uri(entity_pixels(level.theme, sample_of(kind)))
        placed = level.stats.get(count_name(kind), 0)
        shown = f'<img alt="" src="{icon}">×{placed:,}'
        st.html(f'<span class="own-icon" title="On this map">{shown}</span>', width=68)
        keys = [_show_cell(level, own, place, field, width) for field, width in _COLUMNS.items()]
        more = st.popover("More", key=f"own-more-{place}", on_change="rerun")
        if more.open:
            with more, st.container(horizontal=True, gap="xsmall", width=2 * _FOLDED_WIDTH + 12):
                cell = partial(_show_cell, level, own, place)
                folded = [cell(each, _FOLDED_WIDTH) for each in (*_FOLDED, "blocks")]
                _show_refusals([*folded, cell("note", 2 * _FOLDED_WIDTH + 8)])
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


def _show_cell(level: Level, own: Own, place: int, field: str, width: int) -> str:
    """Show one field of one piece, and return its widget's key."""
    param, value, key = FIELDS[field], getattr(own[place], field), f"own-{field}-{place}"
    options: dict[str, Any] = {"width": width, "help": None if field in _COLUMNS else param.help}
    widget: Any = st.text_input
    if field == "letter":
        taken = {each.letter for each in own} - {value}
        letters = dict.fromkeys([*(each for each in LETTERS if each not in taken), value])
        widget, options["options"] = st.selectbox, list(letters)
    elif field == "where":
        names = *level.draft.carving.room_names, *(vault.name for vault in vaults())
        places = filter(None, dict.fromkeys([*PLACES, *names, *DECOR_THEMES, value]))
        widget = st.selectbox
        options |= {"options": list(places), "format_func": capitalised}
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


def _set(pieces: str | list[dict[str, Any]]) -> None:
    """The first weight brings a budget with it, since nothing would be bought without one."""
    before = state.recipe()
    recipe = before.replace(pieces=pieces)
    had_weight, has_weight = (any(own.weight for own in own_of(each)) for each in (before, recipe))
    if has_weight and not (had_weight or recipe.values["piece_budget"]):
        recipe = recipe.replace(piece_budget=_FIRST_BUDGET)
    state.set_recipe(recipe)


def _change(place: int, field: str, value: Any) -> None:
    rows = _rows()
    if place >= len(rows):  # Undo has taken the row away.
        return
    row, old = rows[place], OwnPiece(**rows[place])
    row[field] = value
    if field in ("least", "most") and row["least"] > row["most"] >= 0:
        row["least"] = row["most"] = value
    if field == "weight":  # Counts that the designer has not chosen follow the weight.
        unlimited = {"least": 0, "most": MOST_PLACED}
        was, becomes = (_FIRST_COUNTS, unlimited) if value else (unlimited, _FIRST_COUNTS)
        row |= becomes if was.items() <= row.items() else {}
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
        _set([*rows, {"name": name, "where": "room", **_FIRST_COUNTS}])
    except DunlabError as error:
        state.announce(str(error))


def _remove(name: str) -> None:
    _set([row for row in _rows() if row["name"] != name])
