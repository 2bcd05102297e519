"""Tables of several maps. `rows` holds each seed's recipe under settings A, and perhaps B."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from dunlab.analysis.pairs import shifts
from dunlab.analysis.surveys import stats_of
from dunlab.app import state
from dunlab.app.components.files.downloads import download_button
from dunlab.app.components.maps.gallery import measured, summaries
from dunlab.app.state.values import SORT
from dunlab.formats.exporting.spreadsheet import table_csv
from dunlab.measure.table import headline_stats
from dunlab.model.stats import STATS, usual_stats
from dunlab.recipes.recipe import Recipe, stat_names

_Rows = Sequence[Sequence[Recipe]]
_Heading = Mapping[str, Sequence[object]]  # a column that names each row, in place of its seed
_EXACT_IN_A_BROWSER, _TABLE = 2**53, "seed-table"


def stat_columns(table: pd.DataFrame) -> dict[str, Any]:
    """Headings, help and formats for the columns of a table of seeds."""
    return {
        "seed": st.column_config.Column("Seed", pinned=True),
        "name": st.column_config.Column("Name", pinned=True),
        "floor": st.column_config.Column("Floor", pinned=True, width="small"),
        "settings": st.column_config.Column("Settings", pinned=True),
        "broken_rules": st.column_config.Column("Broken rules", help="From the Survey page."),
        **{
            name: st.column_config.NumberColumn(
                stat.label, help=stat.meaning, format="%.1f%%" if stat.is_percent else None
            )
            for name in stats_of(table)
            for stat in [STATS[name]]
        },
    }


def seed_table(rows: _Rows, names: Sequence[str], heading: _Heading | None = None) -> pd.DataFrame:
    """One line a map, with those stats and the rules'."""
    recipes, rules = [recipe for row in rows for recipe in row], state.readable_rules()
    seeds = [recipe.seed for recipe in recipes]
    are_numbers = all(isinstance(seed, int) and abs(seed) < _EXACT_IN_A_BROWSER for seed in seeds)
    names = list(dict.fromkeys([*names, *(rule.stat for rule in rules)]))
    stats = measured(recipes, names)
    columns: dict[str, object] = {"seed": seeds if are_numbers else list(map(str, seeds))}
    if heading:
        columns = dict(heading)
    if len(rows[0]) > 1:
        columns["settings"] = ["A", "B"] * len(rows)
    if rules:
        columns["broken_rules"] = [
            "; ".join(str(rule) for rule in rules if not rule.holds(np.array(each[rule.stat])))
            for each in stats
        ]
    return pd.DataFrame(
        columns | {name: np.array([each[name] for each in stats]) for name in names}
    )


def order_of(rows: _Rows, heading: _Heading | None = None) -> list[int]:
    """The places of the rows, sorted by the column that was clicked. Cards and table share it."""
    name, firsts = SORT.value.removeprefix("-"), [row[0] for row in rows]
    columns = dict(heading or {"seed": [recipe.seed for recipe in firsts]})
    if name in _shared_stats(rows):
        columns[name] = [each[name] for each in measured(firsts, [name])]
    if name not in columns:
        return list(range(len(rows)))
    # Numbers come before words, so that seeds 3, 7 and 10 keep their order beside "goblin".
    keys = [(1, each.casefold()) if isinstance(each, str) else (0, each) for each in columns[name]]
    return sorted(range(len(rows)), key=keys.__getitem__, reverse=SORT.value.startswith("-"))


def _shared_stats(rows: _Rows) -> list[str]:
    """Kept looks may have pieces of their own, each with a count that the others lack."""
    first, *others = (stat_names(row[0]) for row in rows)
    return [name for name in first if all(name in names for names in others)]


def _headline(rows: _Rows) -> list[str]:
    """What the playground shows under any of these maps."""
    records = dict.fromkeys(side.record for row in rows for side in row)
    names = [name for record in records for name in headline_stats(record.headline_swaps)]
    maps = summaries(recipe for row in rows for recipe in row)
    has_obstacles = any(each.stats["obstacle_tiles"] for each in maps)
    return [name for name in names if has_obstacles or name != "obstacle_tiles"]


def show_tables(rows: _Rows, heading: _Heading | None = None) -> None:
    """The headline stats, since a slider must not wait for the rest unless they are asked for."""
    above = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        wants_all = st.toggle("All stats", key="all-stats")
        table = seed_table(rows, _shared_stats(rows) if wants_all else _headline(rows), heading)
        download_button(
            "Download CSV",
            "compare-csv",
            "dunlab-compare.csv",
            lambda: table_csv(seed_table(rows, usual_stats(*table.columns), heading)),
            icon=":material/table:",
        )
    with above:
        if len(rows[0]) > 1:
            show_change(*(side.reset_index(drop=True) for _, side in table.groupby("settings")))
        _show_sortable(table)


def _show_sortable(table: pd.DataFrame) -> None:
    """Streamlit tells nobody of its own sorting. It does report a click that selects a column."""

    def sort(selection: Mapping[str, Sequence[str]]) -> None:
        # A second click on a column takes the selection away, and turns the order round.
        name = next(iter(selection["columns"]), SORT.value.removeprefix("-"))
        SORT.set(f"-{name}" if name and name == SORT.value else name)

    columns = stat_columns(table)
    columns["seed"]["width"] = 90  # In a narrower heading, most clicks would land on its menu.
    if column := columns.get(SORT.value.removeprefix("-")):
        column["label"] += " ↓" if SORT.value.startswith("-") else " ↑"
    st.dataframe(
        table,
        hide_index=True,
        column_config=columns,
        key=_TABLE,
        on_select=state.event(_TABLE, "selection", sort),
        selection_mode="single-column",
    )


def show_change(a: pd.DataFrame, b: pd.DataFrame) -> None:
    """Each stat that differs on any seed: its two means, and how many seeds went each way."""
    lines = []
    for name, before, after, rose, fell in shifts(a, b).itertuples():
        if rose or fell:
            stat = STATS[name]
            # A map with no spawner has no distance to one.
            change = f"{after - before:+,.1f}" if np.isfinite(after - before) else "–"
            lines.append((stat.label, stat.show(before), stat.show(after), change, rose, fell))
    if lines:
        columns = ["Stat", "Mean of A", "Mean of B", "Change", "Seeds up", "Seeds down"]
        right = st.column_config.Column(alignment="right")
        st.dataframe(
            pd.DataFrame(lines, columns=columns),
            hide_index=True,
            column_config=dict.fromkeys(columns[1:], right),
            key="change-table",
        )
