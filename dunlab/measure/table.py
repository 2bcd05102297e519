"""One level's stats as a table."""

from collections.abc import Iterable

import pandas as pd

from dunlab.core.errors import DunlabError, quoted, suggestion
from dunlab.model.level import Level
from dunlab.model.stats import STATS

# The stats that are always in view. All are quick to measure.
HEADLINE = (
    *("floor_tiles", "wall_tiles", "obstacle_tiles", "open_percent", "connectivity_rejections"),
    *("route_length", "dead_ends", "loops"),
)
# Counted in tiles, a room is no dead end, and each pillar is a loop.
_FOR_ROOMS = {"dead_ends": "room_count", "loops": "room_loops"}


def headline_stats() -> list[str]:
    """Whoever writes a plug-in's stat wants to see it too."""
    return [*HEADLINE, *(name for name, each in STATS.items() if each.origin and not each.costly)]


def stats_table(level: Level, stats: str | Iterable[str] | None = None) -> pd.DataFrame:
    """The table under the app's map, or one of the `stats` named: `label`, `value`, `meaning`."""
    if not isinstance(level, Level):
        raise DunlabError(f"stats_table takes a Level, as generate gives, not {quoted(level)}.")
    if stats is None:
        stats = [name for name in headline_stats() if name != "obstacle_tiles" or level.stats[name]]
        if level.recipe and level.recipe.generator == "rooms":
            stats = [_FOR_ROOMS.get(name, name) for name in stats]
    names = [stats] if isinstance(stats, str) else list(stats)
    for name in names:
        if name not in level.stats:
            raise DunlabError(
                f"There is no stat {quoted(name)}.{suggestion(str(name), level.stats)}"
            )
    return pd.DataFrame(
        [(STATS[name].label, float(level.stats[name]), STATS[name].meaning) for name in names],
        index=pd.Index(names, name="stat"),
        columns=["label", "value", "meaning"],
    )
