"""The walker's settings and its algorithm."""

from dataclasses import dataclass

import numpy as np

from dunlab.core.errors import Shortfall
from dunlab.core.grid import Ints, Mask, new_ints
from dunlab.core.jit import kernel
from dunlab.core.random_stream import Rng
from dunlab.core.rng import draw, open_stream, threshold
from dunlab.model.draft import Carving
from dunlab.model.settings import Section, Settings, param, share

MOST_WALKERS = 64
_STEPS_PER_TILE = 100
_DX, _DY = np.array([0, -1, 0, 1]), np.array([1, 0, -1, 0])

# The columns of a snapshot, taken at the end of a round. Places are `y * width + x`.
ROUND, ALIVE, JUST_SPAWNED, DIED_AT, TOTAL_SPAWNED, PLACES = range(6)


@dataclass(frozen=True)
class Walk:
    """A recording. The newest walkers are the last of a snapshot's places."""

    carved_in: Ints  # [y, x]: the round, from 1, in which a tile became floor; 0 if never
    snapshots: Ints  # one row a recorded round; DIED_AT is -1 if no walker died in it


class Walker(Settings):
    width: int = 30
    height: int = 30
    wall_corners: bool = False
    fill: float = share(0.4, "Floor to dig", "Fill: the share of the map to dig out.", Section.MAIN)
    turn_chance: float = share(
        0.5, "Walker turn chance", "Low gives long corridors, high gives blobs.", Section.MAIN
    )
    spawn_chance: float = share(
        0.5,
        "Walker spawn chance",
        "Each step, the chance that a walker spawns another.",
        Section.MAIN,
    )
    remove_chance: float = share(
        0.5,
        "Walker death chance",
        "Each step, the chance that a walker dies. The last never does.",
        Section.MAIN,
    )
    max_walkers: int = param(
        10, "Most walkers", "How many can dig at once.", Section.SHAPE, low=1, high=MOST_WALKERS
    )

    def carve(self, width: int, height: int, rng: Rng) -> Carving:
        layout, floor_tiles, _ = self._run(width, height, rng.seed, _NO_RECORD, _NO_RECORD, 0)
        carving = Carving(layout, self.fill, floor_tiles / layout.size)
        if carving.achieved < self.fill:
            cause = (
                "the edge is kept for walls. Lower `fill`, or raise `width` and `height`."
                if floor_tiles == (width - 2) * (height - 2)
                else "their steps ran out. Raise `turn_chance` or `spawn_chance`, or lower `fill`."
            )
            carving.warnings[Shortfall.FILL] = (
                f"The walkers dug {carving.achieved:.1%} of the map, not {self.fill:.1%}: {cause}"
            )
        return carving

    def history(self, width: int, height: int, seed: int, most_snapshots: int) -> Walk:
        """Record the walk, with snapshots spread evenly over its rounds."""
        rounds = self._run(width, height, seed, _NO_RECORD, _NO_RECORD, 0)[2]
        every = max(1, -(-rounds // most_snapshots))
        walk = Walk(
            np.zeros((height, width), np.int32),
            np.zeros((rounds // every, PLACES + MOST_WALKERS), np.int32),
        )
        walk.carved_in[height // 2, width // 2] = 1
        self._run(width, height, seed, walk.carved_in, walk.snapshots, every)
        return walk

    def _run(
        self, width: int, height: int, seed: int, carved_in: Ints, snapshots: Ints, every: int
    ) -> tuple[Mask, int, int]:
        layout = np.zeros((height, width), np.bool_)
        limits = (
            threshold(self.remove_chance),
            threshold(self.turn_chance),
            threshold(self.spawn_chance),
        )
        floor_tiles, rounds = _walk(
            layout, seed, self.fill, self.max_walkers, limits, carved_in, snapshots, every
        )
        return layout, floor_tiles, rounds


_NO_RECORD = np.zeros((0, 0), np.int32)


@kernel
def _walk(
    floor: Mask,
    seed: int,
    fill: float,
    most: int,
    limits: tuple[int, int, int],
    carved_in: Ints,
    snapshots: Ints,
    every: int,
) -> tuple[int, int]:
    """Dig `floor`, and count its tiles and the rounds. Records if `every` is not 0."""
    remove_limit, turn_limit, spawn_limit = limits
    height, width = floor.shape
    area, inner = width * height, (width - 2) * (height - 2)
    xs, ys = new_ints(most + 1, width // 2), new_ints(most + 1, height // 2)
    headings = np.empty(most + 1, np.int32)
    stream, value = draw(open_stream(seed))
    headings[0] = value % 4
    floor[height // 2, width // 2] = True
    alive = floor_tiles = 1
    steps = rounds = spawned = 0

    while floor_tiles / area < fill and floor_tiles < inner and steps < _STEPS_PER_TILE * area:
        rounds += 1
        for walker in range(alive):
            x, y = np.uint32(xs[walker]), np.uint32(ys[walker])
            if every and not floor[y, x]:
                carved_in[y, x] = rounds
            floor_tiles += 0 if floor[y, x] else 1
            floor[y, x] = True

        died_at = -1
        for walker in range(alive):
            stream, value = draw(stream)
            if value < remove_limit and alive > 1:
                died_at = ys[walker] * width + xs[walker]
                alive -= 1
                for later in range(walker, alive):
                    xs[later], ys[later] = xs[later + 1], ys[later + 1]
                    headings[later] = headings[later + 1]
                break

        # A coin toss defeats branch prediction, so take the next draw anyway and keep it or not.
        for walker in range(alive):
            stream, value = draw(stream)
            drawn, heading = draw(stream)
            turns = value < turn_limit
            headings[walker] = heading & 3 if turns else headings[walker]
            stream = drawn if turns else stream

        parents = alive
        for walker in range(parents):
            stream, value = draw(stream)
            drawn, heading = draw(stream)
            spawns = (value < spawn_limit) & (alive < most)
            xs[alive], ys[alive], headings[alive] = xs[walker], ys[walker], heading & 3
            stream = drawn if spawns else stream
            alive += 1 if spawns else 0
        spawned += alive - parents

        for walker in range(alive):
            xs[walker] = min(max(xs[walker] + _DX[headings[walker] & 3], 1), width - 2)
            ys[walker] = min(max(ys[walker] + _DY[headings[walker] & 3], 1), height - 2)
        steps += alive

        if every and rounds % every == 0:
            shot = snapshots[rounds // every - 1]
            shot[ROUND], shot[ALIVE], shot[JUST_SPAWNED] = rounds, alive, alive - parents
            shot[DIED_AT], shot[TOTAL_SPAWNED] = died_at, spawned
            for walker in range(alive):
                shot[PLACES + walker] = ys[walker] * width + xs[walker]
    return floor_tiles, rounds
