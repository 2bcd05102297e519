"""The table under the map, and where this level stands among other seeds."""

import json
from collections.abc import Mapping
from functools import partial

import numpy as np

from dunlab.analysis.distributions import bin_edges, percentiles
from dunlab.analysis.measuring import Floats, Rows
from dunlab.app import other_seeds, state
from dunlab.app.budget import views
from dunlab.app.components.widgets import component
from dunlab.measure.table import stats_table
from dunlab.model.level import Level
from dunlab.model.stats import STATS
from dunlab.recipes.recipe import Recipe

_KEY = "headline"
USUAL = (5, 95)  # The usual range lies between these percentiles.
_MOST_BARS = 14
_Row = dict[str, object]


def show_headline(level: Level) -> None:
    values = views.of_level(_values, level, doing="Measuring the map")
    state.polled(_KEY, partial(_show, values, level.recipe))


def _values(level: Level) -> dict[str, float]:
    table = stats_table(level)
    return dict(zip(table.index, table["value"], strict=True))


def _show(values: Mapping[str, float], recipe: Recipe | None, is_poll: bool) -> bool:
    """Draw the table, and say whether spreads are still to come. Only a poll starts that work."""
    data: dict[str, object] = {"rows": _rows(values, {}), "verdict": ""}
    if recipe:
        data = headline_data(values, other_seeds.sample(recipe, tuple(values), may_start=is_poll))
    component("stats/headline", isolate_styles=False)(key=_KEY, data=json.dumps(data).encode())
    return "isPending" in data


def headline_data(values: Mapping[str, float], sample: Rows | None) -> dict[str, object]:
    """What headline.js shows of a generated level. `sample` is `None` until it is known."""
    if sample is None:
        return {"rows": _rows(values, {}), "verdict": "Trying other seeds…", "isPending": True}
    if not len(sample):
        verdict = "Too few other seeds could be tried in a moment. The Survey page can tell."
        return {"rows": _rows(values, {}), "verdict": verdict}
    spreads = {
        name: _spread(name, value, sample[name])
        for name, value in values.items()
        if np.isfinite([value, *sample[name]]).all()  # A plug-in's stat may not be.
    }
    sides = {STATS[name].label.lower(): spread["side"] for name, spread in spreads.items()}
    odd = [f"{side} in {label}" for label, side in sides.items() if side]
    seeds = f"{len(sample)} seeds with these settings"
    verdict = f"Among {seeds}, it is {', '.join(odd)}." if odd else f"Yes, among {seeds}."
    return {"rows": _rows(values, spreads), "verdict": verdict}


def _rows(values: Mapping[str, float], spreads: Mapping[str, _Row]) -> list[_Row]:
    return [
        {
            "name": name,
            "label": STATS[name].label,
            "meaning": STATS[name].meaning,
            "value": STATS[name].show(value),
            "spread": spreads.get(name),
        }
        for name, value in values.items()
    ]


def _spread(name: str, value: float, others: Floats) -> _Row:
    """Where the value stands among those of other seeds. The bars always reach as far as it."""
    low, high = percentiles(others, USUAL).tolist()
    first, last = map(STATS[name].show, (low, high))
    usual = first if first == last else f"{first.removesuffix('%')}–{last}"
    below, above = np.mean(others < value), np.mean(others > value)
    spread: _Row = {
        "rank": f"{below:.0%} of seeds have less, and {above:.0%} more.",
        "side": "low" if value < low else "high" if value > high else "",
    }
    if (others == value).all():
        return spread | {"usual": "every time", "bars": []}
    edges = bin_edges(np.append(others, value), _MOST_BARS)
    counts = np.histogram(others, edges)[0]
    return spread | {
        "usual": f"usually {usual}",
        "bars": (counts / counts.max()).round(2).tolist(),
        "mark": float((value - edges[0]) / (edges[-1] - edges[0])),
    }
