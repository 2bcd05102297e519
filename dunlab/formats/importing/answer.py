"""The one place that decides what is floor: the file makes it plain, or its owner is asked."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from dunlab.core.arrays import Mask
from dunlab.core.errors import DunlabError, either, one_or_many, quoted
from dunlab.formats.importing.raw_map import (
    EMPTY,
    LISTED,
    WHOLE_FILE,
    Layer,
    RawMap,
    one_point_a_tile,
    walled,
)
from dunlab.model.tiles import Tile

_RANGE = re.compile(r"([0-9]{1,10})\.\.([0-9]{1,10})")
_COLLISION = re.compile("colli|block|solid", re.IGNORECASE)

Floor = str | int | Iterable[str | int]


@dataclass(frozen=True)
class Answer:
    """The arguments of `dunlab.load`."""

    layer: str | None = None
    floor: Floor | None = None
    solid: str | Iterable[str] | None = None
    pixels_per_tile: int | None = None
    level: str | int | None = None


class Question(DunlabError):
    """The file can be read in several ways. The message names the arguments that answer it."""


def _floor_question(
    layers: Sequence[Layer], problem: str, solids: Collection[str] = ()
) -> Question:
    if len(layers) == 1:
        how = "side by side" if _has_characters(layers[0]) else "with commas between them"
        text = (
            f"{' '.join((problem, *layers[0].remarks))} Name the floor tiles with floor=, "
            f"{how}. The choices, with their counts: {layers[0].listed}."
        )
    else:
        lines = (f"\n  {quoted(each.name)}: {each.listed}" for each in layers[:LISTED])
        text = (
            f"{problem} Name a layer with layer= and its floor tiles with floor=. "
            f"The layers, and their tiles with counts:{''.join(lines)}"
        )
    if len(solids) > 1:
        text += f"\nIf layers mark what blocks the way, name them with solid=: {_names(solids)}."
    return Question(text)


def chosen_level(names: Sequence[str], wanted: str | int | None) -> str:
    # Our own levels have names such as Floor_2_cave_7_3fa2c1, for which Floor_2 is enough.
    known = {re.sub(r"^(Floor_\d+|Level)_\w+_[0-9a-f]{6}$", r"\1", name): name for name in names}
    known |= {str(number): name for number, name in enumerate(names, 1)}
    known |= {name: name for name in names}
    if found := names[0] if wanted is None and len(names) == 1 else _named(known, str(wanted)):
        return known[found]
    problem = f"{len(names):,} levels" if wanted is None else f"no level {quoted(wanted)}"
    raise Question(
        f"The project has {problem}. Name one with level=, or count from 1: {_names(names)}."
    )


def _names(names: Iterable[str]) -> str:
    return either([quoted(name) for name in names][:LISTED])


def _has_characters(layer: Layer) -> bool:
    symbols = set(layer.symbols) - {EMPTY}
    return all(len(symbol) == 1 for symbol in symbols) and not "".join(symbols).isdigit()


def settled(raw_map: RawMap, answer: Answer) -> RawMap:
    """The raw map with its tiles and all its entities. Raises `Question` if it cannot be."""
    tiles, remarks = raw_map.tiles, list(raw_map.remarks)
    is_answered = answer.layer is not None or answer.floor is not None
    solids = _chosen_solids(raw_map, answer.solid)
    if not raw_map.layers:
        remarks += ["The file says what is floor, so your choice was not needed."] * is_answered
        return replace(raw_map, remarks=remarks)
    if tiles is None or is_answered:
        layer, floor = _chosen(raw_map, answer, remarks)
        if raw_map.surface is not None and raw_map.surface.any():
            remarks.append("You named the floor, so no water or other surface was read.")
        raw_map = replace(raw_map, surface=None)
        tiles = walled(floor & ~blocked(raw_map, solids, layer, remarks))
    else:
        layer, tiles = raw_map.layers[0], tiles.copy()
        tiles[(tiles == Tile.FLOOR) & blocked(raw_map, solids, layer, remarks)] = Tile.WALL
    for name in raw_map.solids:
        is_likely = _COLLISION.search(name) or name in raw_map.likely_solids
        if is_likely and name not in solids and name != layer.name:
            remarks.append(f"The layer {quoted(name)} blocks nothing unless chosen as solid.")
    entities = (
        raw_map.entities_in(layer, tiles, remarks) if raw_map.entities_in else raw_map.entities
    )
    return replace(raw_map, tiles=tiles, entities=entities, remarks=[*layer.remarks, *remarks])


def blocked(raw_map: RawMap, solids: Iterable[str], layer: Layer, remarks: list[str]) -> Mask:
    """The tiles of `layer` that these other layers cover."""
    covered = np.zeros(layer.cells.shape, np.bool_)
    for name in solids:
        covered |= raw_map.solids[name](layer, remarks)
    return covered


def _chosen_solids(raw_map: RawMap, typed: str | Iterable[str] | None) -> list[str]:
    """The layers meant by a name, a list of names, or names with commas between them."""
    chosen = []
    for text in one_or_many(typed or ()):
        if not raw_map.solids:
            raise DunlabError("Only a Tiled map or an LDtk level has layers to choose as solid.")
        for name in [text] if _named(raw_map.solids, text) else str(text).split(","):
            if (found := _named(raw_map.solids, name)) is None:
                choices = _names(raw_map.solids)
                raise DunlabError(f"The map has no layer {quoted(name)}. As solid, take {choices}.")
            chosen.append(found)
    return chosen


def _named(names: Collection[str], typed: str) -> str | None:
    folded = str(typed).strip().casefold()
    return typed if typed in names else next((n for n in names if n.casefold() == folded), None)


def _chosen(raw_map: RawMap, answer: Answer, remarks: list[str]) -> tuple[Layer, Mask]:
    by_name = {layer.name: layer for layer in raw_map.layers}
    layers = [layer for layer in raw_map.layers if layer.name != WHOLE_FILE]
    if answer.layer is not None:
        if (name := _named(by_name, answer.layer)) is None:
            problem = f"The map has no layer {quoted(answer.layer)}. Choose {_names(by_name)}."
            raise _floor_question(raw_map.layers, problem)
        layers = [by_name[name]]
    floor = answer.floor
    if floor is None or len(layers) > 1:
        problem = "The file does not say which tiles are floor."
        raise _floor_question(layers, problem, raw_map.solids)
    typed = [one_point_a_tile(str(item)) for item in one_or_many(floor)]
    # If the answer names a tile that is only in a line taken for a title, that line is a row.
    whole = [by_name[WHOLE_FILE]] if answer.layer is None and WHOLE_FILE in by_name else []
    for layer in (*layers, *whole):
        meant = [_meant(layer, text) for text in typed]
        if all(meant):
            symbols = set().union(*meant)
            if "," in layer.symbols and "," not in symbols and "," in "".join(typed):
                remarks.append("Your commas part the floor tiles. To make ',' floor, put it last.")
            return layer, layer.where(symbols)
    missing = next(text for text in typed if not _meant(layers[0], text))
    parts = [part for part in missing.split(",") if part and not _meant(layers[0], part)]
    raise _floor_question(layers, f"The map has no tile {quoted((*parts, missing)[0])}.")


def _meant(layer: Layer, typed: str) -> set[str]:
    """The symbols meant by `7`, `1,2,5..9`, `.+` or `#FFFFFF`. Empty if the layer lacks any."""
    text, symbols = typed.strip(), layer.counts.keys()
    characters = {EMPTY if character == " " else character for character in typed}
    is_list = re.fullmatch("[^,](, ?[^,])+", text)
    if typed in symbols:  # The word `empty` must not be taken for its five letters.
        return {typed}
    if _has_characters(layer) and characters and characters <= symbols and not is_list:
        return characters
    for spelling in (text or EMPTY, text.lower(), text.lower().removeprefix("#")):
        if spelling in symbols:
            return {spelling}
    if named := {each for each, name in layer.names.items() if _named([name], text)} & symbols:
        return named
    if "," in text:
        parts = [_meant(layer, part.strip()) for part in text.split(",") if part]
        return set().union(*parts) if all(parts) else set()
    if ends := _RANGE.fullmatch(text):
        numbers = [symbol for symbol in symbols if re.fullmatch("[0-9]{1,10}", symbol)]
        return {n for n in numbers if int(ends[1]) <= int(n) <= int(ends[2])}
    return set(text) if not text.isalnum() and set(text) <= symbols else set()
