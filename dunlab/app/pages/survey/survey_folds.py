"""What a survey shows when asked: failing and extreme seeds, distributions, and every row."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st
from matplotlib import colormaps
from matplotlib.colors import to_hex

from dunlab.analysis.distributions import bin_edges
from dunlab.analysis.measuring import Floats
from dunlab.analysis.picture import BLUE, HEAT
from dunlab.analysis.rules import Rule, stats_in
from dunlab.analysis.surveys import Survey, summarise
from dunlab.analysis.verdicts import passes
from dunlab.app.components.stats.tables import stat_columns
from dunlab.app.components.widgets import fold, plain
from dunlab.app.pages.survey import charts, tab_parts
from dunlab.app.state.survey_values import STAT
from dunlab.model.stats import STATS
from dunlab.render.pictures import data_uri, encode_png

_SHOWN_FAILURES, _SHOWN_EXTREMES = 6, 3
_LONGEST_HEAT_MAP = 512  # pixels
_SUMMARY_LABELS = {
    "mean": "Mean",
    "min": "Lowest",
    "p5": "5%",
    "p25": "25%",
    "median": "Median",
    "p75": "75%",
    "p95": "95%",
    "max": "Highest",
}


def show(survey: Survey, rules: Sequence[Rule], run: int) -> None:
    survey = replace(survey, recipe=tab_parts.as_now(survey.recipe))
    folds: list[tuple[str, str, Callable[[Survey, Sequence[Rule]], None]]] = [
        ("Failing seeds", "report", _show_failing),
        ("Histogram and extreme seeds", "bar_chart", _show_extremes),
        ("Means and percentiles", "functions", _show_summary),
        ("Where floor tends to be", "blur_on", _show_heat_map),
        ("Every seed", "table", partial(_show_rows, run=run)),
    ]
    with st.container(gap="xsmall"):
        for label, icon, show_inside in folds:
            if (folded := fold(label, f"survey-{icon}", f":material/{icon}:")).open:
                with folded:
                    show_inside(survey, rules)
    tab_parts.csv_button(survey.with_passes(rules), "survey")


def _show_failing(survey: Survey, rules: Sequence[Rule]) -> None:
    table = survey.table
    groups = {"Break any rule": ~passes(rules, table)} if len(rules) > 1 else {}
    for rule in survey.verdict(rules).failures:
        groups[f"Break {tab_parts.worded(rule)}"] = ~passes([rule], table)
    for kind, seeds in survey.warned().items():
        groups[f"Warn: {kind.value}"] = table["seed"].isin(seeds).to_numpy()
    groups = {f"{label} ({rows.sum():,})": rows for label, rows in groups.items() if rows.any()}
    if not groups:
        st.caption("No seed breaks a rule or raises a warning.")
        return
    with tab_parts.button_row():
        failing = table[groups[st.selectbox("Seeds that", groups, filter_mode=None, width=340)]]
        tab_parts.compare_button([survey.recipe], failing["seed"].tolist(), "failing")
        tab_parts.csv_button(failing, "failing-seeds")
    cards = tab_parts.row_cards(survey.recipe, failing.head(_SHOWN_FAILURES), stats_in(rules))
    tab_parts.show_maps(cards, "failing")


def _show_extremes(survey: Survey, rules: Sequence[Rule]) -> None:
    name = tab_parts.stat_menu("Stat", STAT, width=240)
    st.caption(plain(STATS[name].meaning))
    bins, spec = charts.histogram({"Seeds": survey.table}, name, rules)
    charts.show(bins, spec, f"Histogram of {STATS[name].label}", 220)
    values = survey.table.set_index("seed")[name]
    cards, extremes = [], survey.extremes(name, _SHOWN_EXTREMES)
    for end, seeds in zip(("Lowest", "Highest"), extremes, strict=True):
        for seed in seeds:
            note = f"{end}: {STATS[name].label} {STATS[name].show(values[seed])}"
            cards.append(tab_parts.seed_card([survey.recipe], seed, note))
    tab_parts.show_maps(cards, "extremes")


def _show_summary(survey: Survey, rules: Sequence[Rule]) -> None:
    summary = summarise(survey.table)
    values = (survey.table[name].to_numpy(np.float64) for name in summary.index)
    shown = summary.round(1).replace(np.inf, np.nan)
    shown.insert(0, "histogram", pd.Series([_bars(each) for each in values], summary.index))
    shown.insert(0, "stat", [STATS[name].label for name in summary.index])
    columns: dict[str, Any] = {
        "stat": st.column_config.Column("Stat", pinned=True, width=170),
        "histogram": st.column_config.BarChartColumn("Histogram", y_min=0, color=BLUE),
        **_SUMMARY_LABELS,
    }
    st.dataframe(shown, hide_index=True, column_config=columns, placeholder="none")
    tab_parts.csv_button(summary.reset_index(names="stat"), "percentiles")


def _bars(values: Floats) -> list[int]:
    counts: list[int] = np.histogram(values, bin_edges(values))[0].tolist()
    return counts if len(counts) > 1 else []


def _show_heat_map(survey: Survey, rules: Sequence[Rule]) -> None:
    colours = colormaps[HEAT]
    step = -(-max(survey.floor_percent.shape) // _LONGEST_HEAT_MAP)
    most = max(int(survey.floor_percent.max()), 1)
    picture = encode_png(colours(survey.floor_percent[::step, ::step] / most, bytes=True))
    ramp = ", ".join(to_hex(colours(share)) for share in np.linspace(0, 1, 9))
    st.html(
        f'<figure class="survey-heat"><img src="{data_uri(picture)}" '
        'alt="Heat map of how often each tile is floor">'
        f'<figcaption>never floor <i style="background: linear-gradient(90deg, {ramp})"></i> '
        f"floor in {most}% of the maps</figcaption></figure>"
    )


def _show_rows(survey: Survey, rules: Sequence[Rule], run: int) -> None:
    table = survey.with_passes(rules)
    first = ["seed", *(["passed"] if rules else []), *(rule.stat for rule in rules)]
    rows, side = st.columns([3, 2])
    passed = st.column_config.CheckboxColumn("Passes")
    shown = rows.container(key="survey-rows").dataframe(
        table,
        hide_index=True,
        column_order=list(dict.fromkeys([*first, *table.columns])),
        column_config=stat_columns(table) | {"passed": passed},
        key=f"survey-rows-run-{run}",
        on_select="rerun",
        selection_mode="single-cell",
    )
    place = next((row for row, _ in shown.selection["cells"] if 0 <= row < len(table)), 0)
    with side:
        seed = table["seed"].tolist()[place]
        tab_parts.show_maps([tab_parts.seed_card([survey.recipe], seed)], "row")
    rows.caption("Click a row to see its map, or a heading to sort.")
