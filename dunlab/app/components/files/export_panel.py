"""Asks where the levels are going, and gives the files for that place and what to do next."""

import math
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import numpy as np
import streamlit as st

from dunlab.app import budget, state
from dunlab.app.budget import views
from dunlab.app.budget.worker import steps
from dunlab.app.components.files.destinations import DESTINATIONS, Offer
from dunlab.app.components.files.downloads import download_button
from dunlab.app.components.files.own_tiles import fold_own_tiles, own_tileset
from dunlab.app.components.widgets import errors_shown, keep_fold_in_view, plain
from dunlab.app.state import bound, floors
from dunlab.app.state.values import RULES
from dunlab.core.errors import DunlabError
from dunlab.formats.exporting.file_names import recipe_stem, stem_of_all
from dunlab.formats.exporting.files import files_of, offered_tile_sizes, zipped
from dunlab.formats.exporting.registry import FORMATS, Format, dungeons, small_tile_warning
from dunlab.formats.native.recipe_file import write_recipe_file
from dunlab.formats.ports import has_port, why_no_port
from dunlab.model.level import Level, piece_planes
from dunlab.model.tiles import KIND
from dunlab.render.lettering import missing_font_warning
from dunlab.render.terrain import TILE_SIZE

_Value = TypeVar("_Value")
_File = tuple[str, Callable[[], bytes]]  # its name, and what makes it
# The memory that writing a file takes, counted in drawn tiles.
_TILE_WEIGHT, _ENTITY_WEIGHT = 10, 100
_FLOORS_WEIGHT = 2  # An LDtk project spells out every tile and field.


class _Choices(dict[str, Any]):
    """What a visitor has picked, by widget key. The picks are the same on every page."""


def export_panel(
    levels: Sequence[Level], *, key: str, name: str = "", rules: str | None = None
) -> None:
    """For levels from a file, `name` goes in the file names, and `rules` in place of the page's."""
    keep_fold_in_view(key)
    place = _choose(st.pills, "**Where is it going?**", "place", list(DESTINATIONS), required=True)
    offers = {each.format: each for each in DESTINATIONS[place] if _suits(each, levels)}
    offer = next(iter(offers.values()))
    if len(offers) > 1:
        labels = {format: each.label for format, each in offers.items()}
        shown: dict[str, Any] = {"horizontal": True, "label_visibility": "collapsed"}
        shown["format_func"] = labels.get
        offer = offers[_choose(st.radio, "What to take", place, list(offers), **shown)]
    with st.container(gap="xsmall"), errors_shown():
        _show_download(offer, levels, name, rules)
    if _are_unlike(levels):
        if any(each.holds_settings for each in DESTINATIONS[place]):
            st.caption("Code and recipes hold one map's settings. For those, open that map.")
    elif any(each.is_port for each in DESTINATIONS[place]) and not any(
        each.is_port for each in offers.values()
    ):
        if recipe := levels[0].recipe:
            st.info(_with_code(why_no_port(recipe.record)), icon=":material/code_off:")
        else:
            st.caption("This map is from a file, so it has no port to make it in your game.")
    if "tileset" in FORMATS[offer.format].options:
        fold_own_tiles(levels[0], key)


def _with_code(message: str) -> str:
    """Markdown in which only what stands between backticks is set as code."""
    parts = re.split("(`[^`]+`)", message)
    return "".join(part if index % 2 else plain(part) for index, part in enumerate(parts))


def _suits(offer: Offer, levels: Sequence[Level]) -> bool:
    if offer.format not in FORMATS:
        return False
    if not offer.holds_settings:
        return offer.format != "contact-sheet" or len(levels) > 1
    recipe = levels[0].recipe
    if recipe is None or _are_unlike(levels):
        return False
    return has_port(recipe.record) or not offer.is_port


def _are_unlike(levels: Sequence[Level]) -> bool:
    """Whether they come from different settings, as kept looks do."""
    recipes = (level.storey.recipe if level.storey else level.recipe for level in levels)
    return len({recipe and recipe.settings for recipe in recipes}) > 1


def _contents(offer: Offer, levels: Sequence[Level]) -> str:
    """What the file holds, where that is not just the map on the page."""
    recipe, storey = levels[0].recipe, levels[0].storey
    if offer.holds_settings:
        if storey:
            return ", with all the floors' settings"
        return f", from seed {plain(recipe.seed)}" if recipe and len(levels) > 1 else ""
    if storey and offer.format == "web-page":
        return f", with all {storey.stack.count} floors"
    if len(levels) > 1:
        return f", with all {len(levels)} {'floors' if storey else 'maps'}"
    return ". For every floor, export from **All floors**." if storey else ""


def _show_download(offer: Offer, levels: Sequence[Level], name: str, rules: str | None) -> None:
    format = FORMATS[offer.format]
    if not (offer.holds_settings or _fits_the_server(levels, format)):
        st.info(
            "That is more than this server exports. On your own computer, "
            "`dunlab open` takes the link or the file, and has no such limit."
        )
        return
    with st.container(horizontal=True, vertical_alignment="bottom", gap="small"):
        options = _choose_options(offer.format, levels)
        if offer.holds_settings:
            file_name, build = _settings_file(format, levels[0], rules)
        else:
            file_name, build = _map_file(format, levels, name, options)
        download_button("Download", f"export-as-{offer.format}", file_name, build, type="primary")
    st.caption(plain(file_name) + _contents(offer, levels))
    if format.least_tile_size > 1 and (warning := small_tile_warning(options["tile_size"])):
        st.warning(plain(warning), icon=":material/warning:")
    elif (expected := format.expected_tile_size) and options["tile_size"] != expected:
        st.caption(
            f"Foundry lays a grid of {expected} pixels whatever the file says, so there this "
            "map's tiles will not match the squares. Other tabletops follow the file."
        )
    if format.prints_names and (warning := missing_font_warning(levels, options.get("title", ""))):
        st.warning(plain(warning), icon=":material/warning:")
    st.markdown("\n".join(f"{number}. {step}" for number, step in enumerate(offer.steps, 1)))


def _choose_options(name: str, levels: Sequence[Level]) -> dict[str, Any]:
    format, options = FORMATS[name], dict[str, Any]()
    if format.tile_size:
        options["tile_size"] = _choose_tile_size(levels, format, f"{name}-size")
    kept = state.part(_Choices)
    if "title" in format.options:
        options["title"] = kept.get(key := "export-title", "")
        bound(st.text_input, key, options["title"], partial(kept.__setitem__, key))(
            "Title", placeholder="Your adventure's name", autocomplete="off", width=220
        )
    if "paper" in format.options:
        shown = {"format_func": str.title, "required": True, "label_visibility": "collapsed"}
        options["paper"] = _choose(
            st.segmented_control, "Paper", "paper", ["a4", "letter"], **shown
        )
    if "battle_map" in format.options:
        options["battle_map"] = kept.get(key := "export-battle-map", False)
        bound(st.checkbox, key, options["battle_map"], partial(kept.__setitem__, key))(
            "Add a battle map", help="The players' map over several sheets, at one inch a square."
        )
    return options


def _choose_tile_size(levels: Sequence[Level], format: Format, key: str) -> int:
    width, height = max(level.width for level in levels), max(level.height for level in levels)
    art = own_tileset() if "tileset" in format.options else None
    own_size, share = art.tile_size if art else None, budget.limit() // len(levels)
    sizes, preferred = offered_tile_sizes(width, height, format, own_size, share)
    return _choose(
        st.selectbox,
        "Pixels a tile",
        key,
        sizes,
        preferred,
        format_func=lambda size: f"{size} ({width * size} × {height * size})",
        filter_mode=None,
        width=175,
    )


def _settings_file(format: Format, level: Level, rules: str | None) -> _File:
    assert level.recipe
    recipe, stack = level.storey[:2] if level.storey else (level.recipe, None)
    if format.takes_rules:
        if rules is None:  # The level is the page's own, so the page's rules and floors go with it.
            rules, stack = RULES.value, stack or floors.stack()
        return f"{recipe_stem(recipe)}.toml", partial(write_recipe_file, recipe, [rules], stack)
    if format.is_folder:
        name = f"{recipe_stem(recipe)}-game.zip"
        return name, lambda: zipped(files_of(level, format, tileset=own_tileset()))
    # A port's file name is known only once the port is written, so it is written now.
    [(name, source)] = files_of(level, format)
    return name, lambda: source


def _map_file(format: Format, levels: Sequence[Level], name: str, options: dict[str, Any]) -> _File:
    count = format.file_count(len(levels), len(list(dungeons(levels))))
    is_zipped, stem = format.has_tileset or count > 1, stem_of_all(levels, name)

    # A picture's work grows with its pixels, and pages to print are slow however small the map.
    scale = max(options.get("tile_size", 0) / TILE_SIZE, 1) ** 2
    tiles = math.inf if "paper" in options else _most_tiles(levels) * scale
    art = own_tileset() if "tileset" in format.options else None
    arguments = tuple(levels), format, is_zipped, {"name": name, "tileset": art, **options}
    build = partial(
        views.made, _written, *arguments, tiles=tiles, doing="Making the file", steps=count
    )
    return f"{stem}-{format.suffix}.zip" if is_zipped else f"{stem}.{format.suffix}", build


def _written(
    levels: Sequence[Level], format: Format, is_zipped: bool, options: dict[str, Any]
) -> bytes:
    files = steps(files_of(levels, format, **options))
    content = zipped(files) if is_zipped else next(files)[1]
    if len(content) > budget.largest_file():
        raise DunlabError(
            f"It comes to {len(content) / 1e6:,.0f} MB, and this server sends at most "
            f"{budget.largest_file() / 1e6:,.0f} MB. {budget.NO_LIMIT}"
        )
    return content


def _choose(
    widget: Callable[..., object],
    label: str,
    name: str,
    choices: Sequence[_Value],
    default: _Value | None = None,
    **options: Any,
) -> _Value:
    """A choice that outlasts its widget, which goes whenever the fold is closed."""
    kept, key = state.part(_Choices), f"export-{name}"
    value: _Value = kept[key] if kept.get(key) in choices else default or choices[0]
    bound(widget, key, value, partial(kept.__setitem__, key))(label, choices, **options)
    return value


def _most_tiles(levels: Sequence[Level]) -> int:
    return max(level.tiles.size for level in levels)


def _fits_the_server(levels: Sequence[Level], format: Format) -> bool:
    fits_memory = budget.most_seeds(_weight(levels, format), drawn=True) > 0
    return fits_memory and len(levels) <= budget.most_seeds(_most_tiles(levels), drawn=True)


def _weight(levels: Sequence[Level], format: Format) -> int:
    """The memory for the heaviest file, in drawn tiles. Files are written one at a time."""

    def weight(level: Level) -> int:
        entities = int(np.count_nonzero(piece_planes(level)[KIND]))
        return max(level.tiles.size * _TILE_WEIGHT, entities * _ENTITY_WEIGHT)

    if format.write_floors:
        return _FLOORS_WEIGHT * max(sum(map(weight, stack)) for stack in dungeons(levels))
    return max(map(weight, levels))
