"""What a reader found in a file, and the question to ask when that does not say what is floor."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dunlab.core.errors import DunlabError, quoted
from dunlab.core.grid import Bytes, Mask
from dunlab.model.own_pieces import Own
from dunlab.model.tiles import Entity, Tile

EMPTY = "empty"
MOST_SYMBOLS = 4096
_LISTED = 60
_RANGE = re.compile(r"([0-9]{1,10})\.\.([0-9]{1,10})")

Floor = str | int | Iterable[str | int]


@dataclass(frozen=True, eq=False)
class Layer:
    """A grid as its file has it. A symbol is a character, a tile's number or a colour."""

    name: str
    symbols: tuple[str, ...]
    cells: NDArray[np.uint16]  # [y, x], of indexes into `symbols`

    @classmethod
    def of(cls, name: str, values: NDArray[Any], spell: Callable[[Any], str]) -> "Layer":
        distinct = np.unique(values)
        check_symbol_count(len(distinct))
        cells = np.searchsorted(distinct, values).astype(np.uint16)
        return cls(name, tuple(map(spell, distinct.tolist())), cells)

    @cached_property
    def counts(self) -> dict[str, int]:
        """How many tiles each symbol has, the commonest first."""
        counts = zip(self.symbols, np.bincount(self.cells.ravel()).tolist(), strict=True)
        return dict(sorted(counts, key=lambda item: -item[1]))

    def where(self, symbols: Collection[str]) -> Mask:
        return np.array([symbol in symbols for symbol in self.symbols])[self.cells]

    def translated(self, meanings: Mapping[str, Tile]) -> Bytes | None:
        """The tiles, if every symbol has a meaning."""
        if not meanings.keys() >= set(self.symbols):
            return None
        return np.array([meanings[symbol] for symbol in self.symbols], np.uint8)[self.cells]


def check_symbol_count(count: int) -> None:
    if count > MOST_SYMBOLS:
        raise DunlabError(
            f"The file has over {MOST_SYMBOLS:,} different tiles or colours, too many for a map."
        )


@dataclass
class Sketch:
    """A map as read, before it is checked and measured."""

    tiles: Bytes | None  # None unless the file makes them evident
    layers: Sequence[Layer] = ()
    entities: Sequence[Entity] = ()
    link: str = ""
    theme: str = "dungeon"
    looks: Bytes | None = None
    heights: NDArray[np.float64] | None = None
    remarks: list[str] = field(default_factory=list)
    own: Own = ()  # the designer's kinds of piece


class FloorQuestion(DunlabError):
    """The file does not say what is floor. Load it again with `floor`, and `layer` if several.

    `layers` holds the choices: each has a `name`, and `counts` of its tiles by symbol.
    """

    def __init__(self, layers: Sequence[Layer], problem: str) -> None:
        super().__init__(layers, problem)
        self.layers, self._problem = tuple(layers), problem

    def __str__(self) -> str:
        return self.worded("layer=", "floor=")

    def worded(self, layer_option: str, floor_option: str) -> str:
        """The question, with the options as its reader would type them."""
        if len(self.layers) == 1:
            return (
                f"{self._problem} Name the floor tiles with {floor_option}, with commas between "
                f"them. The choices, with their counts: {_choices(self.layers[0])}."
            )
        lines = [f"\n  {quoted(layer.name)}: {_choices(layer)}" for layer in self.layers[:_LISTED]]
        return (
            f"{self._problem} Name a layer with {layer_option} and its floor tiles with "
            f"{floor_option}. The layers, and their tiles with counts:{''.join(lines)}"
        )


def _choices(layer: Layer) -> str:
    listed = [f"{quoted(symbol)} ({count:,})" for symbol, count in layer.counts.items()]
    rest = f" and {len(listed) - _LISTED:,} more" if len(listed) > _LISTED else ""
    return ", ".join(listed[:_LISTED]) + rest


def answered(layers: Sequence[Layer], name: str | None, floor: Floor | None) -> Bytes:
    """The tiles that a choice of layer and floor gives. Anything less raises the question."""
    if name is not None:
        named = [layer for layer in layers if layer.name == name] or [
            layer for layer in layers if layer.name.casefold() == str(name).strip().casefold()
        ]
        if not named:
            raise FloorQuestion(layers, f"The map has no layer {quoted(name)}.")
        layers = named[:1]
    if floor is None or len(layers) > 1:
        raise FloorQuestion(layers, "The file does not say which tiles are floor.")
    [layer] = layers
    items = floor if isinstance(floor, Iterable) and not isinstance(floor, str) else [floor]
    return walled(layer.where({symbol for item in items for symbol in _meant(layer, str(item))}))


def _meant(layer: Layer, typed: str) -> list[str]:
    """The symbols meant by `7`, `1,2,5..9`, `.+` or `#FFFFFF`."""
    text = typed.strip()
    for spelling in (typed, text or EMPTY, text.lower(), text.lower().removeprefix("#")):
        if spelling in layer.symbols:
            return [spelling]
    if "," in text and (parts := [part for part in text.split(",") if part]):
        return [symbol for part in parts for symbol in _meant(layer, part)]
    if ends := _RANGE.fullmatch(text):
        numbers = [symbol for symbol in layer.symbols if re.fullmatch("[0-9]{1,10}", symbol)]
        if within := [n for n in numbers if int(ends[1]) <= int(n) <= int(ends[2])]:
            return within
    elif text and not text.isalnum() and set(text) <= set(layer.symbols):
        return list(text)
    raise FloorQuestion([layer], f"The map has no tile {quoted(typed)}.")


def walled(floor: Mask) -> Bytes:
    """Tiles for bare floor: walls round it, or obstacles if the map is open at its edge."""
    if is_mostly_at_edge(floor):
        return np.where(floor, Tile.FLOOR, Tile.OBSTACLE).astype(np.uint8)
    near = np.lib.stride_tricks.sliding_window_view(np.pad(floor, 1), floor.shape).any((0, 1))
    return np.select([floor, near], [Tile.FLOOR, Tile.WALL], Tile.VOID).astype(np.uint8)


def is_mostly_at_edge(mask: Mask) -> bool:
    """Whether a mask covers most of the map's outermost ring."""
    return bool(np.concatenate((mask[0], mask[-1], mask[:, 0], mask[:, -1])).mean() > 0.5)


def beside(mask: Mask) -> Mask:
    """The tiles that share an edge with a mask's."""
    wide = np.pad(mask, 1)
    found: Mask = wide[:-2, 1:-1] | wide[2:, 1:-1] | wide[1:-1, :-2] | wide[1:-1, 2:]
    return found


def is_plausible(tiles: Bytes) -> bool:
    """Whether a guess at the tiles is built as a level is: with no void beside floor."""
    floor = tiles == Tile.FLOOR
    if not floor.any():
        return not (tiles == Tile.WALL).any()
    return not (beside(floor) & (tiles == Tile.VOID)).any()
