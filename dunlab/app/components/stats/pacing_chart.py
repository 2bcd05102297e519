"""A small chart of what a player meets along the solution."""

from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from dunlab.analysis.picture import BLUE, ORANGE
from dunlab.app.budget import views
from dunlab.measure.pacing import NEARBY, Pacing, pacing
from dunlab.model.level import Level

_MOST_POINTS = 400
_GREY = "#8b8792"


def show_pacing(level: Level) -> None:
    found = views.of_level(pacing, level, doing="Following the walk")
    if not len(found.danger):
        st.caption("This level has no walk from a start to an exit.")
        return
    alt = "Danger, above the line, and reward, below it, by step of the solution"
    st.vega_lite_chart(pacing_table(found), _spec(found), height=190, alt=alt)
    st.caption(
        f"What lies within {NEARBY} steps of the shortest walk to the exit. Danger is monsters, "
        "spawners and traps. Reward is chests, barrels and crates. Your own pieces count as "
        "their table says."
    )


def pacing_table(found: Pacing) -> pd.DataFrame:
    """A long walk is cut into stretches, each with its highest count, so that no peak is lost."""
    steps = np.arange(0, len(found.danger), -(-len(found.danger) // _MOST_POINTS))
    danger, reward = (np.maximum.reduceat(counts, steps) for counts in (found.danger, found.reward))
    return pd.DataFrame({"Step": steps, "Danger": danger, "Reward": reward})


def _spec(found: Pacing) -> dict[str, Any]:
    last = len(found.danger) - 1
    step = {
        "field": "Step",
        "type": "quantitative",
        "title": "Steps along the solution",
        "scale": {"domain": [0, last], "nice": False},
        "axis": {"tickMinStep": 1, "tickCount": 8, "grid": False},
    }
    counts = {
        "transform": [
            {"fold": ["Danger", "Reward"]},
            {"calculate": "datum.key == 'Danger' ? datum.value : -datum.value", "as": "signed"},
        ],
        "mark": {"type": "area", "interpolate": "step", "opacity": 0.85},
        "encoding": {
            "x": step,
            "y": {
                "field": "signed",
                "type": "quantitative",
                "stack": None,
                "title": "Nearby",
                "axis": {"tickMinStep": 1, "format": "d", "labelExpr": "abs(datum.value)"},
            },
            "color": {
                "field": "key",
                "scale": {"domain": ["Danger", "Reward"], "range": [ORANGE, BLUE]},
                "legend": {"orient": "right", "title": None},
            },
            "tooltip": [{"field": name} for name in ("Step", "Danger", "Reward")],
        },
    }
    layers: list[dict[str, Any]] = [counts]
    if found.events:
        events = {"values": [{"Step": at, "name": name} for at, name in found.events]}
        line = {"type": "rule", "strokeDash": [3, 3], "color": _GREY}
        # Upright, so that a key and a lock that are close do not overprint.
        label = {"type": "text", "angle": 270, "align": "right", "dy": -7, "y": 0, "fontSize": 11}
        layers += [
            {"data": events, "mark": line, "encoding": {"x": step}},
            {
                "data": events,
                "mark": label | {"color": "currentColor"},
                "encoding": {"x": step, "text": {"field": "name"}},
            },
        ]
    return {"layer": layers, "padding": {"top": 6}}
