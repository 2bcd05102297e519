"""What several pages show beside a level: overlays, stats and the way to export it."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import streamlit as st

from dunlab.app import budget
from dunlab.app.budget import views
from dunlab.app.components.widgets import errors_shown, fold, keep_fold_in_view, menu, plain
from dunlab.app.state.values import OVERLAY
from dunlab.core.errors import DunlabError
from dunlab.model.level import Level, Storey
from dunlab.model.stats import STATS
from dunlab.recipes.floors import floor_level
from dunlab.recipes.pipeline import build
from dunlab.recipes.recipe import Recipe
from dunlab.render.overlays import OVERLAYS, split_overlay

if TYPE_CHECKING:
    import pandas as pd

_HELD_WEIGHT = 45  # With this, the default budget holds just the tiles of the largest map.


def chosen_overlay(level: Level) -> str | None:
    """The chosen overlay, or `None` if it does not apply. The choice stays for the next level."""
    return OVERLAY.value if _chosen_name(level) else None


def _chosen_name(level: Level) -> str:
    name = OVERLAY.value and split_overlay(OVERLAY.value)[0]
    return name if name and OVERLAYS[name].applies_to(level) else ""


def show_overlay_menu(level: Level) -> None:
    labels = {name: each.label for name, each in OVERLAYS.items() if each.applies_to(level)}
    labels, look = {"": "No overlay", **labels}, {"label_visibility": "collapsed", "width": 200}
    menu("Overlay", "overlay", _chosen_name(level), OVERLAY.set, labels, **look)


def show_stats(level: Level) -> None:
    """The few stats that are always in view. They need pandas, which the map need not wait for."""
    from dunlab.app.components.stats.headline import show_headline

    with errors_shown():
        show_headline(level)


def fold_all_stats(level: Level) -> None:
    """Some stats are costly, so none is measured until the fold is opened."""
    if not (folded := fold("All stats", "stats", ":material/table:")).open:
        return
    from dunlab.app.components.stats.pacing_chart import show_pacing  # It brings pandas.

    with folded, errors_shown():
        keep_fold_in_view("stats")
        st.markdown("**Danger and reward along the way**")
        show_pacing(level)
        table = views.of_level(_all_stats, level, doing="Measuring every stat").copy()
        table["value"] = [STATS[str(name)].show(value) for name, value in table["value"].items()]
        for topic, rows in table.groupby(lambda name: STATS[name].topic, sort=False):
            headed = rows.set_axis([str(topic), "Value", "Meaning"], axis="columns")
            st.table(headed.map(plain), border="horizontal", hide_index=True)


def _all_stats(level: Level) -> "pd.DataFrame":
    from dunlab.measure.table import stats_table

    return stats_table(level, level.stats)


def fold_export(label: str, key: str, levels: Callable[[], Sequence[Level]], **more: str) -> None:
    """Neither the levels nor the formats' code is needed until the fold is opened."""
    if (folded := fold(label, key, ":material/download:")).open:
        from dunlab.app.components.files.export_panel import export_panel

        with folded, errors_shown():
            export_panel(levels(), key=key, **more)


def levels_to_export(maps: Sequence[tuple[Recipe, Storey | None]]) -> list[Level]:
    """The levels of a page that keeps only small pictures of them. A floor has its `Storey`."""
    tiles = [recipe.tiles for recipe, _ in maps]
    # The server holds them all while the fold is open.
    if sum(tiles) > (most := budget.limit() // _HELD_WEIGHT):
        raise DunlabError(
            f"These maps have {sum(tiles):,} tiles, and this server exports at most {most:,} at "
            f"once. {budget.NO_LIMIT}"
        )
    return views.for_each(_built, maps, tiles=max(tiles), doing="Making the maps to export")


def _built(floor: tuple[Recipe, Storey | None]) -> Level:
    own, storey = floor
    return floor_level(own, storey) if storey else build(own)
