"""The walker's settings and its algorithm."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from dunlab.core.errors import Shortfall
from dunlab.core.grid import Ints, Mask, new_ints
from dunlab.core.jit import inner, kernel
from dunlab.core.random_stream import Rng
from dunlab.core.rng import Stream, draw, open_stream, threshold
from dunlab.model.draft import Carving
from dunlab.model.drawn import Drawn
from dunlab.model.settings import Section, Settings, param, share
from dunlab.stages.drawing.seams import bled

MOST_WALKERS = 64
_STEPS_PER_TILE = 100
_DX, _DY = np.array([0, -1, 0, 1]), np.array([1, 0, -1, 0])

# The columns of a snapshot, taken at the end of a round. Places are `y * width + x`.
ROUND, ALIVE, JUST_SPAWNED, DIED_AT, TOTAL_SPAWNED, PLACES = range(6)


class Walk(NamedTuple):
    """A recording. The newest walkers are the last of a snapshot's places."""

    carved_in: Ints  # [y, x]: the round, from 1, in which a tile became floor; 0 if never
    snapshots: Ints  # one row a recorded round; DIED_AT is -1 if no walker died in it
    every: int  # rounds to a snapshot; 0 records nothing


_NO_RECORD = Walk(np.zeros((0, 0), np.int32), np.zeros((0, 0), np.int32), 0)


class _Rules(NamedTuple):
    fill: float
    most_walkers: int
    # A draw below one of these makes it happen.
    death: int
    turn: int
    spawn: int


class _Walkers(NamedTuple):
    """The living come first, from the oldest to the newest."""

    xs: Ints
    ys: Ints
    headings: Ints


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
        layout, floor_tiles, _ = self._run(width, height, rng.seed)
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

    def carve_round(self, drawn: Drawn, rng: Rng) -> Carving:
        carving = self.carve(*drawn.size, rng)
        return replace(carving, layout=bled(carving.layout, drawn, rng.seed), winds=True)

    def history(self, width: int, height: int, seed: int, most_snapshots: int) -> Walk:
        """Record the walk, with snapshots spread evenly over its rounds."""
        rounds = self._run(width, height, seed)[2]
        every = max(1, -(-rounds // most_snapshots))
        walk = Walk(
            np.zeros((height, width), np.int32),
            np.zeros((rounds // every, PLACES + MOST_WALKERS), np.int32),
            every,
        )
        walk.carved_in[height // 2, width // 2] = 1
        self._run(width, height, seed, walk)
        return walk

    def _run(
        self, width: int, height: int, seed: int, record: Walk = _NO_RECORD
    ) -> tuple[Mask, int, int]:
        layout = np.zeros((height, width), np.bool_)
        limits = map(threshold, (self.remove_chance, self.turn_chance, self.spawn_chance))
        return layout, *_walk(layout, seed, _Rules(self.fill, self.max_walkers, *limits), record)


@kernel
def _walk(floor: Mask, seed: int, rules: _Rules, record: Walk) -> tuple[int, int]:
    """Dig `floor`, and count its tiles and the rounds."""
    height, width = floor.shape
    area, diggable = width * height, (width - 2) * (height - 2)
    room = rules.most_walkers + 1
    stream, heading = draw(open_stream(seed))
    walkers = _Walkers(
        new_ints(room, width // 2), new_ints(room, height // 2), new_ints(room, heading & 3)
    )
    floor[height // 2, width // 2] = True
    alive = dug = 1
    steps = rounds = spawned = 0

    while dug / area < rules.fill and dug < diggable and steps < _STEPS_PER_TILE * area:
        rounds += 1
        for walker in range(alive):
            x, y = np.uint32(walkers.xs[walker]), np.uint32(walkers.ys[walker])
            if record.every and not floor[y, x]:
                record.carved_in[y, x] = rounds
            dug += 0 if floor[y, x] else 1
            floor[y, x] = True

        stream, doomed = _pick_doomed(alive, stream, rules)
        died_at = -1
        if doomed < alive:
            died_at = walkers.ys[doomed] * width + walkers.xs[doomed]
            alive -= 1
            for later in range(doomed, alive):
                _copy(walkers, later + 1, later)
        stream = _turn(walkers, alive, stream, rules)
        stream, born = _spawn(walkers, alive, stream, rules)
        alive, spawned = alive + born, spawned + born
        _move(walkers, alive, width, height)
        steps += alive

        if record.every and rounds % record.every == 0:
            shot = record.snapshots[rounds // record.every - 1]
            shot[ROUND], shot[ALIVE], shot[JUST_SPAWNED] = rounds, alive, born
            shot[DIED_AT], shot[TOTAL_SPAWNED] = died_at, spawned
            for walker in range(alive):
                shot[PLACES + walker] = walkers.ys[walker] * width + walkers.xs[walker]
    return dug, rounds


@inner
def _pick_doomed(alive: int, stream: Stream, rules: _Rules) -> tuple[Stream, int]:
    """The first walker whose draw kills it, or else `alive`. A lone walker draws, but lives."""
    for walker in range(alive):
        stream, value = draw(stream)
        if value < rules.death and alive > 1:
            return stream, walker
    return stream, alive


@inner
def _turn(walkers: _Walkers, alive: int, stream: Stream, rules: _Rules) -> Stream:
    for walker in range(alive):
        stream, turns, heading = _heading_by_chance(stream, rules.turn, True)
        walkers.headings[walker] = heading if turns else walkers.headings[walker]
    return stream


@inner
def _spawn(walkers: _Walkers, parents: int, stream: Stream, rules: _Rules) -> tuple[Stream, int]:
    """Each child is written after the living, and counts only if it is born."""
    alive = parents
    for parent in range(parents):
        has_room = alive < rules.most_walkers
        stream, is_born, heading = _heading_by_chance(stream, rules.spawn, has_room)
        _copy(walkers, parent, alive)
        walkers.headings[np.uint32(alive)] = heading
        alive += 1 if is_born else 0
    return stream, alive - parents


@inner
def _heading_by_chance(stream: Stream, limit: int, is_allowed: bool) -> tuple[Stream, bool, int]:
    """One draw for whether it happens, and only if it does, another for the heading."""
    stream, value = draw(stream)
    happens = (value < limit) & is_allowed
    # A coin toss defeats branch prediction, so take the next draw anyway and keep it or not.
    further, heading = draw(stream)
    return further if happens else stream, happens, heading & 3


@inner
def _move(walkers: _Walkers, alive: int, width: int, height: int) -> None:
    """One step each, but never onto the map's edge."""
    xs, ys, headings = walkers
    for walker in range(alive):
        heading = np.uint32(headings[walker])
        xs[walker] = min(max(xs[walker] + _DX[heading], 1), width - 2)
        ys[walker] = min(max(ys[walker] + _DY[heading], 1), height - 2)


@inner
def _copy(walkers: _Walkers, source: int, target: int) -> None:
    xs, ys, headings = walkers
    old, new = np.uint32(source), np.uint32(target)
    xs[new], ys[new], headings[new] = xs[old], ys[old], headings[old]
