"""What the phases of furnishing by role share: the areas, their tags, and how much is wanted."""

import numpy as np

from dunlab.core import rng
from dunlab.core.errors import Shortfall
from dunlab.core.grid import NO_LIMIT
from dunlab.model.areas.division import divide_draft
from dunlab.model.areas.graph import link
from dunlab.model.draft import Draft
from dunlab.model.tiles import KIND
from dunlab.stages.furnish import tags as tag
from dunlab.stages.furnish.ground import Ground
from dunlab.stages.furnish.placing import Order, place
from dunlab.stages.furnish.settings import COUNTED, FurnitureSettings, bounds
from dunlab.stages.furnish.shares import dangers, deal
from dunlab.stages.furnish.site import Longs, Site, Survey, read_site

_HOME_AT_MOST = 90  # percent of the floor. Were a larger area safe, the whole level would be.


class Plan:
    """Arrays are by area, unless they are the site's."""

    def __init__(self, draft: Draft, ground: Ground, settings: FurnitureSettings) -> None:
        self.draft, self.ground, self.settings = draft, ground, settings
        division = divide_draft(draft)
        graph = link(division, draft.stride, draft.start, draft.route)
        self.area_of, self.is_room = division.area_of, division.is_room
        self.role, self.depth = graph.role, graph.depth
        [self.areas] = (graph.depth >= 0).nonzero()
        self.sizes = np.subtract(division.first_cell[1:], division.first_cell[:-1], dtype=np.int64)
        self.sizes *= graph.depth >= 0
        self.tiles = int(self.sizes.sum())
        home = int(self.area_of[draft.start])
        home_is_safe = 100 * int(self.sizes[home]) <= _HOME_AT_MOST * self.tiles
        self.unsafe = self.sizes.copy()  # tiles
        self.unsafe[home] = 0 if home_is_safe else self.sizes[home]
        self.danger = dangers(self.unsafe, graph.depth, rng.threshold(settings.danger_rise) >> 24)

        wishes = settings.torch_spacing, rng.threshold(settings.door_rate)
        survey = Survey(graph.role, graph.first_link, settings.safe_distance, home_is_safe, *wishes)
        self.tags, solids, self.luck, self.hidden_by = read_site(ground, division, survey)
        self.tags[draft.route] |= tag.ON_WAY
        if draft.drawn:
            self.tags[draft.pieces[KIND] > 0] |= tag.NO_LOCK
        self.site = Site(self.tags, solids, division.cells, division.first_cell)
        self.themes = np.zeros(len(self.sizes), np.int64)
        self._endless = self.each(NO_LIMIT)
        # One draw for each amount, and one for each lock.
        draws = rng.draws(ground.seed, len(COUNTED) + settings.locks)
        self.draws, self.lock_draws = dict(zip(COUNTED, draws, strict=False)), draws[len(COUNTED) :]

    def each(self, count: int) -> Longs:
        """The same quota for every area."""
        quotas = np.empty(len(self.sizes), np.int64)
        quotas.fill(count)
        return quotas

    def place(
        self, rules: Longs, areas: Longs, quotas: Longs | None = None, total: int = NO_LIMIT
    ) -> int:
        if total <= 0:
            return 0
        quotas = self._endless if quotas is None else quotas
        return place(self.ground, self.site, rules, Order(areas, quotas, total, self.themes))

    def ranked(self, merit: Longs | int = 0) -> Longs:
        """The areas that can be reached, best first, and by luck among equals."""
        keys = (-(merit << 32 | self.luck)).take(self.areas)
        return self.areas.take(keys.argsort(kind="stable"))

    def usual(self, name: str, share: float, places: int, per: int = 1) -> int:
        """A share of one for every `per` places, rounded up or down by the seed."""
        return (rng.threshold(share) * places // per + self.draws[name]) >> 32

    def amount(self, name: str, usual: int) -> int:
        """With a least and a most, the seed picks between them. One alone bounds the usual."""
        least, most = bounds(self.settings, name)
        if least and most < NO_LIMIT:
            return least + self.draws[name] % (most - least + 1)
        return min(max(usual, least), most)

    def deal(self, name: str, total: int, in_rooms: int) -> Longs:
        """Share things out by danger. A room draws `in_rooms` times what a corridor would."""
        return deal(self.danger, self.is_room, in_rooms, total, self.draws[name])

    def check(self, name: str, placed: int) -> None:
        warn_of_count(self.draft, self.settings, name, placed)


def warn_of_count(draft: Draft, settings: FurnitureSettings, name: str, placed: int) -> None:
    """All counts that fall short of their least share one warning."""
    least, _ = bounds(settings, name)
    if placed < least:
        told = draft.warnings.get(Shortfall.PIECES, "")
        draft.warnings[Shortfall.PIECES] = (
            f"{told} Placed {placed:,} of {least:,} {name.replace('_', ' ')}: {COUNTED[name]}. "
            f"Lower `min_{name}`, or raise `width` and `height`."
        ).lstrip()
