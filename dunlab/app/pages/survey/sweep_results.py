"""What a sweep gives: a band with maps along it, a heat map, or sliders in order of effect."""

import numpy as np
import pandas as pd
import streamlit as st

from dunlab.analysis.sweeps import BAND, Nudges, Sweep
from dunlab.analysis.verdicts import percent
from dunlab.app.components.maps.gallery import Card
from dunlab.app.components.settings.controls import shown
from dunlab.app.pages.survey import charts, tab_parts
from dunlab.app.state import action
from dunlab.app.state.survey_values import STAT
from dunlab.model.settings import Value
from dunlab.model.stats import STATS
from dunlab.recipes.recipe import Recipe

_SAMPLES = 6
_MOST_RANKED = 12


def show_sweep(sweep: Sweep, run: int) -> None:
    stat, table = STATS[STAT.value], sweep.table
    params = [sweep.recipe.params[name] for name in sweep.axes]
    points = pd.DataFrame({part: table[f"{stat.name}_{part}"] for part in BAND})
    points = points.replace(np.inf, np.nan).assign(place=table.index)
    for axis, param in zip("xy", params, strict=False):
        points[axis] = [shown(param, value) for value in table[param.name].tolist()]
    points["value"] = table["pass_rate"] if sweep.rules else points["median"]
    best = _best_place(points)
    _show_verdict(sweep, best)

    key = f"survey-sweep-{'-'.join(sweep.axes)}"
    picked = charts.clicked(key, run, len(table))
    place = best if picked is None else picked
    labels = [param.label for param in params]
    plot, side = st.columns([3, 2])
    with plot:
        if len(params) == 2:
            title = "Pass rate" if sweep.rules else f"Median {stat.label.lower()}"
            spec = charts.heat_map(labels, title, is_rate=bool(sweep.rules), marked=place)
            charts.show(points, spec, f"{title} by {' and '.join(labels)}", 380, key, run)
            st.caption("Click a cell to see its map.")
        else:
            spec = charts.band(labels[0], stat.name, sweep.rules, marked=place)
            charts.show(points, spec, f"{stat.label} by {labels[0]}", 300, key, run)
            rates = " Along the top is the pass rate." if sweep.rules else ""
            st.caption(
                f"The line is the median, and nine seeds in ten lie in the band.{rates} "
                "Click a step to see its map."
            )
    with side:
        card = _card(sweep, place)
        tab_parts.show_maps([card], "sweep-picked")
        use = action(tab_parts.apply_changes, sweep.recipe, _values_at(sweep, place))
        st.button("Use these settings", "survey-use", on_click=use, icon=":material/check:")
    if len(params) == 1:
        places = np.unique(np.linspace(0, len(table) - 1, _SAMPLES).round().astype(int))
        tab_parts.show_maps([_card(sweep, place) for place in places.tolist()], "sweep")
    tab_parts.csv_button(table, "sweep")


def _best_place(points: pd.DataFrame) -> int:
    """The place of the highest value. Of several that tie, the middle one is the safest."""
    values = points["value"].fillna(-np.inf).to_numpy()
    tied = np.flatnonzero(values == values.max())
    return int(tied[len(tied) // 2])


def _show_verdict(sweep: Sweep, best: int) -> None:
    stat, where = STATS[STAT.value], _settings_in_words(sweep, best)
    medians = sweep.table[f"{stat.name}_median"]
    low, high = stat.show(medians.min()), stat.show(medians.max())
    spread = f"{stat.label} " + (f"stays at {low}" if low == high else f"goes from {low} to {high}")
    if not sweep.rules:
        tab_parts.show_headline(spread, "These are medians. Add a rule to see the pass rate too.")
    elif rate := sweep.table["pass_rate"].iloc[best]:
        tab_parts.show_headline(
            f"At best, {percent(rate)} pass", f"That is with {where}. At the median: {spread}."
        )
    else:
        tab_parts.show_headline(
            "No seed passes anywhere in this sweep", f"At the median: {spread}."
        )


def _values_at(sweep: Sweep, place: int) -> dict[str, Value]:
    return {name: sweep.table[name].tolist()[place] for name in sweep.axes}


def _recipe_at(sweep: Sweep, place: int) -> Recipe:
    return tab_parts.as_now(sweep.recipe).replace(**_values_at(sweep, place))


def _settings_in_words(sweep: Sweep, place: int) -> str:
    recipe = _recipe_at(sweep, place)
    params = (recipe.params[name] for name in sweep.axes)
    return ", ".join(f"{param.label} {shown(param, recipe.values[param.name])}" for param in params)


def _card(sweep: Sweep, place: int) -> Card:
    stat, row = STATS[STAT.value], sweep.table.iloc[place]
    note = f"Median {stat.label.lower()} {stat.show(row[f'{stat.name}_median'])}"
    if sweep.rules:
        note = f"{percent(row['pass_rate'])} pass · {note}"
    return Card([_recipe_at(sweep, place)], _settings_in_words(sweep, place), note)


def show_influence(nudges: Nudges) -> None:
    stat, params = STATS[STAT.value], nudges.recipe.params
    ranking, now = nudges.ranking(stat.name), nudges.means[nudges.recipe][stat.name]
    rows = ranking[ranking["effect"] > 0].head(_MOST_RANKED).to_dict("records")
    if not rows:
        tab_parts.show_headline(f"No nudge moves “{stat.label}”", f"Its mean is {stat.show(now)}.")
        return
    first, param = rows[0], params[rows[0]["setting"]]
    tab_parts.show_headline(
        f"“{param.label}” moves “{stat.label}” most",
        f"Its mean is {stat.show(now)} now, {stat.show(first['at_low'])} with that slider at "
        f"{shown(param, first['low'])}, and {stat.show(first['at_high'])} at "
        f"{shown(param, first['high'])}.",
    )
    bars = pd.DataFrame(
        {
            "setting": params[row["setting"]].label,
            "group": group,
            "value": shown(params[row["setting"]], row[end]),
            "now": now,
            "mean": row[f"at_{end}"],
        }
        for row in rows
        for end, group in (("low", "Nudged down"), ("high", "Nudged up"))
    )
    alt = f"The mean of {stat.label} with each slider nudged"
    charts.show(bars.replace(np.inf, np.nan), charts.tornado(stat.name), alt, 110 + 34 * len(rows))
    tab_parts.csv_button(ranking, "influence")
