"""The table under the map, and where this level stands among other seeds."""

import json
from collections.abc import Mapping
from functools import partial

import numpy as np

from dunlab.analysis.measuring import Rows
from dunlab.analysis.spreads import Spread, spread_of
from dunlab.app import other_seeds, state
from dunlab.app.budget import views
from dunlab.app.components.widgets import component
from dunlab.measure.table import stats_table
from dunlab.model.level import Level
from dunlab.model.stats import STATS
from dunlab.recipes.recipe import Recipe

_KEY = "headline"
_Row = dict[str, object]


def show_headline(level: Level) -> None:
    values = views.of_level(_values, level, doing="Measuring the map")
    state.polled(_KEY, partial(_show, values, level.recipe))


def _values(level: Level) -> dict[str, float]:
    table = stats_table(level)
    return dict(zip(table.index, table["value"], strict=True))


def _show(values: Mapping[str, float], recipe: Recipe | None, is_poll: bool) -> bool:
    """Only a poll starts work, and no run waits for it. Says whether the spreads are to come."""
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
        name: spread_of(value, sample[name])
        for name, value in values.items()
        if np.isfinite([value, *sample[name]]).all()  # A plug-in's stat may not be.
    }
    odd = [
        f"{'low' if values[name] < spread.low else 'high'} in {STATS[name].label.lower()}"
        for name, spread in spreads.items()
        if not spread.low <= values[name] <= spread.high
    ]
    seeds = f"{len(sample)} seeds with these settings"
    verdict = f"Among {seeds}, it is {', '.join(odd)}." if odd else f"Yes, among {seeds}."
    return {"rows": _rows(values, spreads), "verdict": verdict}


def _rows(values: Mapping[str, float], spreads: Mapping[str, Spread]) -> list[_Row]:
    return [
        {
            "name": name,
            "label": STATS[name].label,
            "meaning": STATS[name].meaning,
            "value": STATS[name].show(value),
            "spread": _spread_data(name, value, spreads[name]) if name in spreads else None,
        }
        for name, value in values.items()
    ]


def _spread_data(name: str, value: float, spread: Spread) -> _Row:
    low, high = map(STATS[name].show, (spread.low, spread.high))
    usual = low if low == high else f"{low.removesuffix('%')}–{high}"
    return {
        "usual": f"usually {usual}" if spread.bars else "every time",
        "rank": f"{spread.below:.0%} of seeds have less, and {spread.above:.0%} more.",
        "isUnusual": not spread.low <= value <= spread.high,
        "bars": spread.bars,
        "mark": spread.mark,
    }
