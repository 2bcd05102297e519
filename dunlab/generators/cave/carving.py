"""The cave's settings and its algorithm."""

from typing import Any, Literal

from dunlab.core.arrays import Bytes, Mask, new_bytes, new_mask
from dunlab.core.grid import cell_at
from dunlab.core.jit import inner, kernel
from dunlab.core.rng import Seed64, draw, open_stream, threshold
from dunlab.model.draft import Carving, Draft, floor_share
from dunlab.model.settings import Section, Settings, param, share
from dunlab.stages.drawing.seams import blended


def _limit(default: int, label: str, help: str, section: Section) -> Any:
    return param(default, label, help, section, low=0, high=8)


class Cave(Settings):
    density: float = share(0.45, "Density", "The chance that a tile starts as floor.", Section.MAIN)
    loops: int = param(
        1,
        "Loop count",
        "Rounds of smoothing. More give chunkier rooms.",
        Section.MAIN,
        low=0,
        high=20,
    )
    kill: int = _limit(
        2,
        "Floor dies at",
        "Floor with this many floor neighbours or fewer, of eight, turns to rock.",
        Section.MAIN,
    )
    birth: int = _limit(
        4,
        "Floor grows at",
        "Rock with this many floor neighbours or more, of eight, turns to floor.",
        Section.MAIN,
    )
    overpop: int = _limit(
        8,
        "Crowding limit",
        "Floor with more floor neighbours than this turns to rock. 8 is off.",
        Section.SHAPE,
    )
    update: Literal["sweep", "together"] = param(
        "sweep",
        "Smoothing order",
        "In a sweep, later tiles see a death at once, which eats further into the floor.",
        Section.SHAPE,
        choices={"sweep": "Sweep across", "together": "All at once"},
    )


def carve(draft: Draft, settings: Cave, seed: Seed64) -> Carving:
    floor = smoothed(draft, settings, noise(draft, settings, seed), settings.loops)
    carving = Carving(floor, settings.density, floor_share(draft, floor))
    carving.has_winding_tunnels = True
    return carving


def noise(draft: Draft, settings: Cave, seed: Seed64) -> Mask:
    return blended(draft, _noise(draft.width, draft.height, seed, settings.density), seed)


def smoothed(draft: Draft, settings: Cave, floor: Mask, loops: int) -> Mask:
    """A drawing is put back after each loop, so that the cave is smoothed against it."""
    drawn, rule = draft.drawn, (settings.kill, settings.birth, settings.overpop)
    is_sweep = settings.update == "sweep"
    if drawn.is_empty:
        return _smooth(floor, draft.width, draft.height, rule, is_sweep, loops)
    for _ in range(loops):
        floor = _smooth(floor, draft.width, draft.height, rule, is_sweep, 1)
        floor = floor & ~drawn.rock | drawn.floor | drawn.clearings
    return floor


@kernel
def _noise(width: int, height: int, seed: Seed64, density: float) -> Mask:
    """Every tile takes a draw, column by column, though the outer two rings stay rock."""
    floor, stream = new_mask((width + 2) * (height + 2)), open_stream(seed)
    for x in range(width - 2):
        cell, limit = cell_at(x, 0, width + 2), threshold(density) if x >= 2 else 0
        for y in range(height):
            is_floor = draw(stream) < limit
            floor[cell] = is_floor & (y >= 2) & (y < height - 2)
            cell += width + 2
    return floor


@kernel
def _smooth(
    floor: Mask, width: int, height: int, rule: tuple[int, int, int], is_sweep: bool, loops: int
) -> Mask:
    """The floor after that many loops. The map's edge is always rock.

    The loops hold the map column by column, which is the order of a sweep, with 1 for floor.
    """
    columns, after = new_bytes(width * height), new_bytes(width * height)
    for x in range(1, width - 1):
        first = cell_at(x, 0, width + 2)
        for y in range(1, height - 1):
            columns[x * height + y] = int(floor[first + y * (width + 2)])
    for _ in range(loops):
        if is_sweep:
            _sweep(columns, after, height, rule)
        else:
            _change_together(columns, after, height, rule)
        for top in range(height, len(after), height):
            after[top - 1] = after[top] = 0
        columns, after = after, columns
    result = new_mask(len(floor))
    for y in range(height):
        first = cell_at(0, y, width + 2)
        for x in range(width):
            result[first + x] = columns[x * height + y] != 0
    return result


@inner
def _change_together(tiles: Bytes, after: Bytes, height: int, rule: tuple[int, int, int]) -> None:
    kill, birth, overpop = rule
    for tile in range(height + 1, len(tiles) - height - 1):
        west, east = tile - height, tile + height
        count = tiles[west - 1] + tiles[west] + tiles[west + 1] + tiles[tile - 1]
        count += tiles[east - 1] + tiles[east] + tiles[east + 1] + tiles[tile + 1]
        after[tile] = int((count > kill) & (count <= overpop) if tiles[tile] else count >= birth)


@inner
def _sweep(tiles: Bytes, after: Bytes, height: int, rule: tuple[int, int, int]) -> None:
    """The tiles that are still to come see a death at once, and a birth only in the next loop.

    a d g      When e's turn comes, a to d have had theirs, and count as floor
    b e h      only if they were floor and still are.
    c f i
    """
    # Each tile waits for the one before, so the rule is made a table of bits, which is quicker.
    # The bit for a tile is its count of floor neighbours, plus 9 if it is floor itself.
    kill, birth, overpop = rule
    fates = previous = 0
    for count in range(9):
        fates |= ((count >= birth) + 512 * (kill < count <= overpop)) << count
    for tile in range(height + 1, len(tiles) - height - 1):
        west, east, here = tile - height, tile + height, tiles[tile]
        others = tiles[west - 1] + tiles[west] + tiles[west + 1] + tiles[tile + 1]
        others += tiles[east - 1] + tiles[east] + tiles[east + 1]
        after[tile] = fate = fates >> (9 * here + others) >> previous & 1
        tiles[tile] = previous = here & fate
