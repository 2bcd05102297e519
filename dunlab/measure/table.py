"""One level's stats as a table."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from dunlab.core.errors import DunlabError, quoted, suggestion
from dunlab.model.level import Level, stat_of
from dunlab.model.own_pieces import own_stats
from dunlab.model.stats import STATS

if TYPE_CHECKING:
    import pandas as pd

# The stats that are always in view. All are quick to measure.
HEADLINE = (
    *("floor_tiles", "wall_tiles", "obstacle_tiles", "open_percent", "connectivity_rejections"),
    *("route_length", "dead_ends", "loops"),
)


def headline_stats(swaps: Mapping[str, str]) -> list[str]:
    """The usual stats with the generator's `swaps`, and then the cheap stats of any plug-in."""
    own = (name for name, each in STATS.items() if each.origin and not each.costly)
    return [*(swaps.get(name, name) for name in HEADLINE), *own]


def stats_table(level: Level, stats: str | Iterable[str] | None = None) -> "pd.DataFrame":
    """The table under the app's map, or one of the `stats` named: `label`, `value`, `meaning`."""
    import pandas as pd  # The app's first map need not wait for it.

    if not isinstance(level, Level):
        raise DunlabError(f"stats_table takes a Level, as generate gives, not {quoted(level)}.")
    if stats is None:
        stats = headline_stats(level.recipe.record.headline_swaps if level.recipe else {})
        if not stat_of(level, "obstacle_tiles"):
            stats.remove("obstacle_tiles")
    names = [stats] if isinstance(stats, str) else list(stats)
    known = {*STATS, *own_stats(level.draft.own)}
    for name in names:
        if name not in known:
            raise DunlabError(f"There is no stat {quoted(name)}.{suggestion(str(name), known)}")
    return pd.DataFrame(
        [(STATS[name].label, float(stat_of(level, name)), STATS[name].meaning) for name in names],
        index=pd.Index(names, name="stat"),
        columns=["label", "value", "meaning"],
    )
