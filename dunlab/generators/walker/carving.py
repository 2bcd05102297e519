"""The walker's settings and its algorithm."""

from typing import NamedTuple

import numpy as np

from dunlab.core.arrays import NO_LIMIT, Ints, Mask, filled, new_ints, new_mask
from dunlab.core.errors import Shortfall
from dunlab.core.grid import cell_at
from dunlab.core.jit import inner, kernel
from dunlab.core.rng import Seed64, Stream, draw, draw_if, open_stream, threshold
from dunlab.core.subset import python_only
from dunlab.model.draft import Carving, Draft, floor_share
from dunlab.model.settings import Section, Settings, param, share
from dunlab.stages.drawing.seams import blended

MOST_WALKERS = 64
_STEPS_PER_TILE = 100  # The walkers give up after so many steps for each tile of the map.
_DX, _DY = np.array([0, -1, 0, 1]), np.array([1, 0, -1, 0])  # by direction

# These are the items of a walk's tally. The last two are of the latest round alone.
ROUNDS, STEPS, DUG, ALIVE, SPAWNED, JUST_SPAWNED, DIED_AT = range(7)


class Walk(NamedTuple):
    """A walk that can be taken a few rounds at a time. The oldest living walker comes first."""

    floor: Mask
    width: int
    height: int
    stream: Stream
    xs: Ints
    ys: Ints
    headings: Ints
    tally: Ints


class _Rules(NamedTuple):
    fill: float
    most_walkers: int
    death_chance: float
    turn_chance: float
    spawn_chance: float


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


def carve(draft: Draft, settings: Walker, seed: Seed64) -> Carving:
    walk = new_walk(draft, settings, seed)
    walk_on(walk, settings, NO_LIMIT)
    carving = Carving(walk.floor, settings.fill, floor_share(draft, walk.floor))
    _warn_of_fill(carving, walk)
    carving.layout, carving.has_winding_tunnels = blended(draft, walk.floor, seed), True
    return carving


def new_walk(draft: Draft, settings: Walker, seed: Seed64) -> Walk:
    """One walker stands at the centre."""
    stream, room = open_stream(seed), settings.max_walkers + 1
    x, y = draft.width // 2, draft.height // 2
    floor, tally, headings = new_mask(draft.size), new_ints(7), filled(room, draw(stream) % 4)
    floor[cell_at(x, y, draft.stride)], tally[DUG], tally[ALIVE] = True, 1, 1
    xs, ys = filled(room, x), filled(room, y)
    return Walk(floor, draft.width, draft.height, stream, xs, ys, headings, tally)


def walk_on(walk: Walk, settings: Walker, rounds: int) -> None:
    """Take that many more rounds, unless the walk ends sooner."""
    rules = _Rules(
        settings.fill,
        settings.max_walkers,
        settings.remove_chance,
        settings.turn_chance,
        settings.spawn_chance,
    )
    _walk(walk, rules, int(walk.tally[ROUNDS]) + rounds)


@kernel
def _walk(walk: Walk, rules: _Rules, last_round: int) -> None:
    floor, width, height, stream, xs, ys, headings, tally = walk
    death, turn = threshold(rules.death_chance), threshold(rules.turn_chance)
    spawn, area, stride = threshold(rules.spawn_chance), width * height, width + 2
    rounds, steps, dug, alive = tally[ROUNDS], tally[STEPS], tally[DUG], tally[ALIVE]
    while dug / area < rules.fill and dug < (width - 2) * (height - 2):
        if rounds == last_round or steps >= _STEPS_PER_TILE * area:
            break
        for walker in range(alive):
            cell = (ys[walker] + 1) * stride + xs[walker] + 1
            dug += 0 if floor[cell] else 1
            floor[cell] = True

        doomed = _pick_doomed(stream, alive, death)
        tally[DIED_AT] = 0
        if doomed < alive:
            tally[DIED_AT] = cell_at(xs[doomed], ys[doomed], stride)
            alive -= 1
            for later in range(doomed, alive):
                xs[later], ys[later] = xs[later + 1], ys[later + 1]
                headings[later] = headings[later + 1]

        for walker in range(alive):
            turns = draw(stream) < turn
            heading = draw_if(stream, turns) & 3
            headings[walker] = heading if turns else headings[walker]

        # A child is written after the living, and counts only if it is born.
        parents = alive
        for parent in range(parents):
            is_born = (draw(stream) < spawn) & (alive < rules.most_walkers)
            xs[alive], ys[alive] = xs[parent], ys[parent]
            headings[alive] = draw_if(stream, is_born) & 3
            alive += 1 if is_born else 0
        tally[JUST_SPAWNED] = alive - parents
        tally[SPAWNED] += alive - parents

        # Each walker takes a step, but never on to the map's edge.
        for walker in range(alive):
            xs[walker] = min(max(xs[walker] + _DX[headings[walker]], 1), width - 2)
            ys[walker] = min(max(ys[walker] + _DY[headings[walker]], 1), height - 2)
        rounds, steps = rounds + 1, steps + alive
    tally[ROUNDS], tally[STEPS], tally[DUG], tally[ALIVE] = rounds, steps, dug, alive


@inner
def _pick_doomed(stream: Stream, alive: int, limit: int) -> int:
    """The first walker whose draw kills it, or else `alive`. A lone walker draws, but lives."""
    for walker in range(alive):
        if draw(stream) < limit and alive > 1:
            return walker
    return alive


@python_only
def _warn_of_fill(carving: Carving, walk: Walk) -> None:
    if carving.achieved < carving.asked:
        cause = (
            "the edge is kept for walls. Lower `fill`, or raise `width` and `height`."
            if walk.tally[DUG] == (walk.width - 2) * (walk.height - 2)
            else "their steps ran out. Raise `turn_chance` or `spawn_chance`, or lower `fill`."
        )
        carving.warnings[Shortfall.FILL] = (
            f"The walkers dug {carving.achieved:.1%} of the map, not {carving.asked:.1%}: {cause}"
        )
