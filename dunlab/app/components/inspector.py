"""What the Playground and Import pages both show of one level: overlays and stats."""

from html import escape

import streamlit as st

from dunlab.app.components.widgets import fold
from dunlab.app.state import bound
from dunlab.app.state.values import OVERLAY
from dunlab.model.level import Level
from dunlab.model.stats import STATS
from dunlab.render.overlays import OVERLAYS

_HEADLINE = ("route_length", "open_percent", "dead_ends", "loops", "corridor_percent")


def chosen_overlay(level: Level) -> str | None:
    """`None` if this level lacks it. The choice is kept for the next level."""
    return OVERLAY.value if OVERLAY.value and OVERLAYS[OVERLAY.value].applies_to(level) else None


def show_overlay_menu(level: Level) -> None:
    names = [name for name, overlay in OVERLAYS.items() if overlay.applies_to(level)]
    bound(st.selectbox, "overlay", chosen_overlay(level) or "", OVERLAY.set)(
        "Overlay",
        ["", *names],
        format_func=lambda name: OVERLAYS[name].label if name else "No overlay",
        filter_mode=None,
        label_visibility="collapsed",
        width=200,
    )


def show_stats(level: Level) -> None:
    """The headline figures, then every stat with its meaning in a fold."""
    is_arena = level.stats["obstacle_tiles"] > 0
    last = "connectivity_rejections" if is_arena else "regions_before"
    cells = "".join(
        f'<div title="{escape(stat.meaning)}"><dt>{stat.label}</dt>'
        f"<dd>{stat.show(level.stats[stat.name])}</dd></div>"
        for stat in (STATS[name] for name in (*_HEADLINE, last))
    )
    st.html(f'<dl class="headline">{cells}</dl>')
    if (folded := fold("All stats", "stats", ":material/table:")).open:
        with folded:
            _show_tables(level)


def _show_tables(level: Level) -> None:
    import pandas as pd  # The first view does without it, and starts sooner.

    table = pd.DataFrame(
        [(s.topic, s.label, s.show(level.stats[s.name]), s.meaning) for s in STATS.values()],
        columns=["group", "label", "Value", "Meaning"],
    )
    for group, rows in table.groupby("group", sort=False):
        st.table(
            rows.drop(columns="group").rename(columns={"label": str(group)}),
            border="horizontal",
            hide_index=True,
        )
