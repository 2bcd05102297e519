"""Auto-layer rules that draw the ground, and their outcome, since loaders do not run rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from dunlab.core.arrays import Bytes, Ints
from dunlab.model.tiles import Tile
from dunlab.render.terrain import AROUND, NORTH, WEST
from dunlab.render.tileset import Sprite

BEYOND_THE_EDGE = Tile.WALL
_NOTHING = -1_000_001  # LDtk's "must not be anything"
_WORN_PERCENT = 6
_GROUPS = {Tile.WALL: "Walls", Tile.FLOOR: "Floor", Tile.OBSTACLE: "Obstacles", Tile.VOID: "Void"}


@dataclass(frozen=True)
class AutoRule:
    uid: int
    group: str
    pattern: tuple[int, ...]  # 3 x 3, by rows: 0 is anything, n must be n, and -n must not
    tiles: tuple[int, ...]  # LDtk picks one
    percent: int


def rules_of(sprites: Sequence[Sprite], uids: Iterator[int]) -> list[AutoRule]:
    """A rule for each shape of tile, which picks among its looks. The first match wins a cell."""
    shapes: dict[Sprite, list[int]] = {}
    for number, sprite in enumerate(sprites):
        if sprite.tile is not None:
            shape = Sprite(sprite.tile, around=sprite.around, is_worn=sprite.is_worn)
            shapes.setdefault(shape, []).append(number)
    return [
        AutoRule(next(uids), group, _pattern(tile, shape), tuple(shapes[shape]), _percent(shape))
        for tile, group in _GROUPS.items()
        for shape in sorted(shapes, key=_percent)
        if shape.tile is tile
    ]


def _percent(shape: Sprite) -> int:
    return _WORN_PERCENT if shape.is_worn else 100


def _pattern(tile: Tile, shape: Sprite) -> tuple[int, ...]:
    marked = {step for bit, step in enumerate(AROUND) if shape.around >> bit & 1}
    is_floor: dict[tuple[int, int], bool] = {}
    if tile is Tile.WALL:  # A corner does not show when there is floor on a side next to it.
        is_floor = {
            (x, y): (x, y) in marked
            for x, y in AROUND
            if not (x and y and marked & {(x, 0), (0, y)})
        }
    elif shape.is_worn:
        is_floor = dict.fromkeys(AROUND[:4], True)
    elif tile is Tile.FLOOR:  # What is marked casts a shadow.
        shading = [step for bit, step in enumerate(AROUND) if 1 << bit in (NORTH, WEST)]
        is_floor = {step: step not in marked for step in shading}
    cells = {step: Tile.FLOOR if is_so else -Tile.FLOOR for step, is_so in is_floor.items()}
    cells[0, 0] = tile or _NOTHING
    return tuple(int(cells.get((x, y), 0)) for y in (-1, 0, 1) for x in (-1, 0, 1))


def outcome(
    rules: Sequence[AutoRule], tiles: Bytes, seed: int
) -> Iterator[tuple[AutoRule, Ints, Ints]]:
    """Each rule with the cells that it wins, counted by rows, and its tile in each."""
    width = tiles.shape[1]
    wide = np.pad(tiles, 1, constant_values=BEYOND_THE_EDGE)
    around = np.lib.stride_tricks.sliding_window_view(wide, tiles.shape).reshape(9, -1)
    is_free = np.ones(tiles.size, np.bool_)
    for rule in rules:
        matches = is_free.copy()
        for values, wanted in zip(around, rule.pattern, strict=True):
            if wanted == _NOTHING:
                matches &= values == Tile.VOID
            elif wanted:
                matches &= (values == abs(wanted)) == (wanted > 0)
        [cells] = matches.nonzero()
        rolls = _rolls(seed + rule.uid, cells % width, cells // width)
        is_lucky = rolls % 100 < rule.percent
        is_free[cells[is_lucky]] = False
        picked = np.array(rule.tiles, np.int32)[rolls[is_lucky] % len(rule.tiles)]
        yield rule, cells[is_lucky].astype(np.int32), picked


def _rolls(seed: int, x: np.ndarray, y: np.ndarray) -> Ints:
    """LDtk's own dice, so that it picks the same tiles when it runs the rules again.

    It runs as JavaScript, where a product is rounded to a double before it is cut to 32 bits.
    """
    mixed = (seed + x.astype(np.int64) * 374761393 + y.astype(np.int64) * 668265263).astype("i4")
    mixed = ((mixed ^ mixed >> 13) * 1274126177.0).astype(np.int64).astype(np.int32)
    rolls: Ints = mixed ^ mixed >> 16
    return rolls
