"""The cave's settings and its algorithm."""

from typing import Any, Literal

import numpy as np

from dunlab.core.grid import Bytes, Mask
from dunlab.core.jit import kernel, wide
from dunlab.core.random_stream import Rng
from dunlab.core.rng import draw, open_stream, threshold
from dunlab.model.draft import Carving
from dunlab.model.settings import Section, Settings, param, share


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

    def carve(self, width: int, height: int, rng: Rng) -> Carving:
        states, floor_tiles = self._run(width, height, rng.seed, kept=1)
        return Carving(states[0], self.density, floor_tiles / (width * height))

    def history(self, width: int, height: int, seed: int) -> Mask:
        """The floor `[loop, y, x]` after each loop. Index 0 is the noise."""
        return self._run(width, height, seed, kept=self.loops + 1)[0]

    def _run(self, width: int, height: int, seed: int, kept: int) -> tuple[Mask, int]:
        states = np.empty((kept, height, width), np.bool_)
        floor_tiles = _grow(
            *(states, seed, threshold(self.density), self.loops),
            *(self.kill, self.birth, self.overpop, self.update == "sweep"),
        )
        return states, floor_tiles


@kernel
def _grow(
    states: Mask,
    seed: int,
    limit: int,
    loops: int,
    kill: int,
    birth: int,
    overpop: int,
    sweep: bool,
) -> int:
    """Fill `states` with the last states of the map, and count the final floor."""
    kept, height, width = states.shape
    # Held column by column, which is the order of the draws and of the sweep.
    seen: Bytes = np.zeros(width * height, np.uint8)
    after: Bytes = np.zeros(width * height, np.uint8)
    stream = open_stream(seed)
    for x in range(width):
        for y in range(height):
            stream, value = draw(stream)
            inside = (x >= 2) & (x < width - 2) & (y >= 2) & (y < height - 2)
            seen[np.uint32(x * height + y)] = inside & (value < limit)

    # Bit `neighbours` says whether rock opens, and bit `9 + neighbours` whether floor stays.
    rule = 0
    for neighbours in range(9):
        rule += (neighbours >= birth) * (1 << neighbours)
        rule += ((neighbours > kill) & (neighbours <= overpop)) * (512 << neighbours)

    floor_tiles = 0
    for loop in range(loops + 1):
        for x in range(1, width - 1 if loop else 0):
            left, here, right = (
                seen[(x - 1) * height :],
                seen[x * height :],
                seen[(x + 1) * height :],
            )
            result = after[x * height :]
            above = wide(0)
            for y in range(height - 2):
                alive = wide(here[y + 1])
                sides = left[y] + left[y + 1] + left[y + 2] + right[y] + right[y + 1] + right[y + 2]
                outcome = rule >> (9 * alive + wide(sides) + wide(here[y + 2])) >> above & 1
                result[y + 1] = outcome
                above = alive & outcome if sweep else alive
                here[y + 1] = above
        if loop:
            seen, after = after, seen
        slot = loop - (loops + 1 - kept)
        if slot >= 0:
            floor_tiles = 0
            for y in range(height):
                for x in range(width):
                    is_floor = seen[np.uint32(x * height + y)] == 1
                    states[slot, y, x] = is_floor
                    floor_tiles += 1 if is_floor else 0
    return floor_tiles
