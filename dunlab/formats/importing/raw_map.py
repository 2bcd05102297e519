"""What a reader found in a file: grids of symbols, and the tiles if the file makes them plain."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dunlab.core.arrays import Bytes, Ints, Mask
from dunlab.core.errors import DunlabError, quoted
from dunlab.core.grid import bordering
from dunlab.model.own_pieces import Own
from dunlab.model.surfaces import Surface
from dunlab.model.tiles import Entity, Tile

EMPTY = "empty"
WHOLE_FILE = "all lines"  # The layer of a text that keeps what was taken for titles and notes.
TILES_BY_NAME = {tile.name.lower(): tile for tile in Tile}
MOST_SYMBOLS = 4096
LISTED = 60  # the most choices that a question names
# Accents, variation selectors, skin tones, a keycap, and a joiner with the emoji that it joins on.
_MODIFIERS = re.compile("[\u0300-\u036f\ufe0e\ufe0f\U0001f3fb-\U0001f3ff\u20e3]|\u200d.")


@dataclass(frozen=True, eq=False)
class Layer:
    """A grid as its file has it. A symbol is a character, a tile's number or a colour."""

    name: str
    symbols: tuple[str, ...]
    cells: NDArray[np.uint16]  # [y, x], of indexes into `symbols`
    remarks: tuple[str, ...] = ()  # on how it was read
    names: Mapping[str, str] = field(default_factory=dict)  # what else its symbols are called

    @classmethod
    def of(
        cls,
        name: str,
        values: NDArray[Any],
        spell: Callable[[Any], str],
        remarks: Sequence[str] = (),
    ) -> "Layer":
        distinct = np.unique(values)
        check_symbol_count(len(distinct))
        cells = np.searchsorted(distinct, values).astype(np.uint16)
        return cls(name, tuple(map(spell, distinct.tolist())), cells, tuple(remarks))

    @cached_property
    def counts(self) -> dict[str, int]:
        """How many tiles each symbol has, the commonest first."""
        counts = zip(self.symbols, np.bincount(self.cells.ravel()).tolist(), strict=True)
        return dict(sorted(counts, key=lambda item: -item[1]))

    @property
    def listed(self) -> str:
        """The counts, for a question."""
        also = {symbol: f" or {quoted(name)}" for symbol, name in self.names.items()}
        listed = [f"{quoted(each)}{also.get(each, '')} ({n:,})" for each, n in self.counts.items()]
        rest = f" and {len(listed) - LISTED:,} more" if len(listed) > LISTED else ""
        return ", ".join(listed[:LISTED]) + rest

    def where(self, symbols: Collection[str]) -> Mask:
        return np.array([symbol in symbols for symbol in self.symbols])[self.cells]

    def translated(self, meanings: Mapping[str, Tile]) -> Bytes | None:
        """The tiles, if every symbol has a meaning."""
        if not meanings.keys() >= set(self.symbols):
            return None
        return np.array([meanings[symbol] for symbol in self.symbols], np.uint8)[self.cells]

    def surfaces(self, signs: Mapping[str, Surface]) -> Bytes:
        """The surface that each tile's symbol is the sign of, if any."""
        return np.array([signs.get(symbol, 0) for symbol in self.symbols], np.uint8)[self.cells]

    def drained(self, signs: Collection[str], floor: str) -> "Layer":
        """The layer with the symbol for floor in place of those signs."""
        symbols = tuple(floor if symbol in signs else symbol for symbol in self.symbols)
        return replace(self, symbols=symbols)


def one_point_a_tile(text: str) -> str:
    """Text without the code points that only modify the one before, as in many emoji."""
    return text if text.isascii() else _MODIFIERS.sub("", unicodedata.normalize("NFC", text))


def check_symbol_count(count: int) -> None:
    if count > MOST_SYMBOLS:
        raise DunlabError(
            f"The file has over {MOST_SYMBOLS:,} different tiles or colours, too many for a map."
        )


@dataclass
class RawMap:
    """A map as read, before it is checked and measured."""

    tiles: Bytes | None  # None unless the file makes them evident
    layers: Sequence[Layer] = ()
    entities: Sequence[Entity] = ()
    link: str = ""
    theme: str = "dungeon"
    surface: Bytes | None = None  # It goes with `tiles`, and is dropped if they are chosen anew.
    looks: Bytes | None = None
    heights: NDArray[np.float64] | None = None
    remarks: list[str] = field(default_factory=list)
    own: Own = ()  # the designer's kinds of piece
    rooms: Ints | None = None  # each tile's room, from 1, if the file has rooms
    # The next two depend on which layer holds the floor, and may add to a list of remarks.
    # `solids` gives what each other layer covers, and `entities_in` stands in for `entities`.
    solids: Mapping[str, Callable[[Layer, list[str]], Mask]] = field(default_factory=dict)
    entities_in: Callable[[Layer, Bytes, list[str]], list[Entity]] | None = None
    likely_solids: Collection[str] = ()  # To leave one of these out gets a remark.
    pixels_per_tile: int | None = None  # of a picture
    levels: Sequence[str] = ()  # of a project
    level: str = ""  # the one of them that this is


def walled(floor: Mask) -> Bytes:
    """Tiles for bare floor: walls around it, or obstacles if the map is open at its edge."""
    if is_mostly_at_edge(floor):
        return np.where(floor, Tile.FLOOR, Tile.OBSTACLE).astype(np.uint8)
    near = np.lib.stride_tricks.sliding_window_view(np.pad(floor, 1), floor.shape).any((0, 1))
    return np.select([floor, near], [Tile.FLOOR, Tile.WALL], Tile.VOID).astype(np.uint8)


def is_mostly_at_edge(mask: Mask) -> bool:
    """Whether a mask covers most of the map's outermost ring."""
    return bool(np.concatenate((mask[0], mask[-1], mask[:, 0], mask[:, -1])).mean() > 0.5)


def is_plausible(tiles: Bytes) -> bool:
    """Whether a guess at the tiles is built as a level is: with no void beside floor."""
    floor = tiles == Tile.FLOOR
    if not floor.any():
        return not (tiles == Tile.WALL).any()
    return not (bordering(floor) & (tiles == Tile.VOID)).any()
