"""The one place that decides what is floor: the file makes it plain, or its owner is asked."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from dunlab.core.errors import DunlabError, either, quoted
from dunlab.core.grid import Mask
from dunlab.formats.importing.sketch import EMPTY, LISTED, WHOLE_FILE, Layer, Sketch, walled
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
    """The file can be read in several ways. Load it again with an answer."""

    def __str__(self) -> str:
        return self.worded(as_flags=False)

    def worded(self, as_flags: bool) -> str:
        """The question, with the options as its reader would type them."""
        raise NotImplementedError


def option(name: str, as_flag: bool) -> str:
    return f"--{name.replace('_', '-')}" if as_flag else f"{name}="


class FloorQuestion(Question):
    """`layers` holds the choices: each has a `name`, and `counts` of its tiles by symbol."""

    def __init__(self, layers: Sequence[Layer], problem: str, solids: Sequence[str] = ()) -> None:
        super().__init__(layers, problem, solids)
        self.layers, self.solids, self._problem = tuple(layers), tuple(solids), problem

    def worded(self, as_flags: bool) -> str:
        layer, floor, solid = (option(name, as_flags) for name in ("layer", "floor", "solid"))
        if len(self.layers) == 1:
            [only] = self.layers
            how = "side by side" if _has_characters(only) else "with commas between them"
            text = (
                f"{' '.join((self._problem, *only.remarks))} Name the floor tiles with {floor}, "
                f"{how}. The choices, with their counts: {only.listed}."
            )
        else:
            lines = (f"\n  {quoted(each.name)}: {each.listed}" for each in self.layers[:LISTED])
            text = (
                f"{self._problem} Name a layer with {layer} and its floor tiles with {floor}. "
                f"The layers, and their tiles with counts:{''.join(lines)}"
            )
        if len(self.solids) > 1:
            text += f"\nIf a layer marks what blocks the way, name it with {solid}: "
            text += f"{_names(self.solids)}."
        return text


class LevelQuestion(Question):
    """`levels` holds the names of a project's levels."""

    def __init__(self, levels: Sequence[str], problem: str) -> None:
        super().__init__(levels, problem)
        self.levels, self._problem = tuple(levels), problem

    def worded(self, as_flags: bool) -> str:
        level = option("level", as_flags)
        return f"{self._problem} Name one with {level}, or count from 1: {_names(self.levels)}."


def chosen_level(names: Sequence[str], wanted: str | int | None) -> str:
    if wanted is None:
        if len(names) > 1:
            raise LevelQuestion(names, f"The project has {len(names):,} levels.")
        return names[0]
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    # Our own levels have names such as Floor_2_cave_7_3fa2c1, for which Floor_2 is enough.
    short = {re.sub(r"^(Floor_\d+|Level)_\w+_[0-9a-f]{6}$", r"\1", name): name for name in names}
    found = _named(names, str(wanted)) or short.get(_named(short, str(wanted)) or "")
    if found := found or numbered.get(str(wanted).strip()):
        return found
    raise LevelQuestion(names, f"The project has no level {quoted(wanted)}.")


def _names(names: Iterable[str]) -> str:
    return either([quoted(name) for name in names][:LISTED])


def _has_characters(layer: Layer) -> bool:
    symbols = set(layer.symbols) - {EMPTY}
    return all(len(symbol) == 1 for symbol in symbols) and not "".join(symbols).isdigit()


def settled(sketch: Sketch, answer: Answer) -> Sketch:
    """The sketch with its tiles and all its entities. Raises `FloorQuestion` if it cannot be."""
    tiles, remarks = sketch.tiles, list(sketch.remarks)
    layer = sketch.layers[0] if sketch.layers else None
    is_answered = answer.layer is not None or answer.floor is not None
    solid = [answer.solid] if isinstance(answer.solid, str) else list(answer.solid or ())
    if layer and (tiles is None or is_answered):
        layer, floor = _chosen(sketch, answer, remarks)
        tiles = walled(floor & ~blocked(sketch, solid, remarks))
    elif is_answered:
        remarks.append("The file says which tiles are floor, so your choice was not needed.")
    assert tiles is not None
    if solid and tiles is sketch.tiles:
        tiles = tiles.copy()
        tiles[(tiles == Tile.FLOOR) & blocked(sketch, solid, remarks)] = Tile.WALL
    if answer.solid is None:
        unused = [name for name in sketch.solids if _COLLISION.search(name)]
        if unused and not (layer and is_answered and layer.name in unused):
            remarks.append(f"The layer {quoted(unused[0])} blocks nothing unless chosen as solid.")
    entities = list(sketch.entities)
    if layer:
        remarks[:0] = layer.remarks
        entities += sketch.entities_in(layer, tiles) if sketch.entities_in else ()
    return replace(sketch, tiles=tiles, entities=entities, remarks=remarks)


def blocked(sketch: Sketch, names: Iterable[str], remarks: list[str]) -> Mask:
    """The tiles that these layers cover."""
    covered = np.zeros((1, 1), np.bool_)
    for name in names:
        if not sketch.solids:
            raise DunlabError("Only a Tiled map has layers that can be chosen as solid.")
        if (found := _named(sketch.solids, name)) is None:
            choices = _names(sketch.solids)
            raise DunlabError(f"The map has no layer {quoted(name)}. As solid, choose {choices}.")
        covered = covered | sketch.solids[found](remarks)
    return covered


def _named(names: Collection[str], typed: str) -> str | None:
    folded = str(typed).strip().casefold()
    return typed if typed in names else next((n for n in names if n.casefold() == folded), None)


def _chosen(sketch: Sketch, answer: Answer, remarks: list[str]) -> tuple[Layer, Mask]:
    by_name = {layer.name: layer for layer in sketch.layers}
    layers = [layer for layer in sketch.layers if layer.name != WHOLE_FILE]
    if answer.layer is not None:
        if (name := _named(by_name, answer.layer)) is None:
            problem = f"The map has no layer {quoted(answer.layer)}. Choose {_names(by_name)}."
            raise FloorQuestion(sketch.layers, problem)
        layers = [by_name[name]]
    floor = answer.floor
    if floor is None or len(layers) > 1:
        problem = "The file does not say which tiles are floor."
        raise FloorQuestion(layers, problem, list(sketch.solids))
    items = floor if isinstance(floor, Iterable) and not isinstance(floor, str) else [floor]
    typed = [str(item) for item in items]
    # To name a tile that only a supposed title has is to say that it is a row.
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
    raise FloorQuestion(layers, f"The map has no tile {quoted((*parts, missing)[0])}.")


def _meant(layer: Layer, typed: str) -> set[str]:
    """The symbols meant by `7`, `1,2,5..9`, `.+` or `#FFFFFF`. Empty if the layer lacks any."""
    text, symbols = typed.strip(), layer.counts.keys()
    characters = {EMPTY if character == " " else character for character in typed}
    is_list = re.fullmatch("[^,](, ?[^,])+", text)
    if _has_characters(layer) and characters and characters <= symbols and not is_list:
        return characters
    for spelling in (typed, text or EMPTY, text.lower(), text.lower().removeprefix("#")):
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
