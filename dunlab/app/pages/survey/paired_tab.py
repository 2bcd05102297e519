"""The Paired change tab."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import streamlit as st

from dunlab.analysis.knobs import plays_alike
from dunlab.analysis.pairs import Pair, run_pair
from dunlab.analysis.rules import Rule, columns_for
from dunlab.analysis.verdicts import percent
from dunlab.app import state
from dunlab.app.components.stats.tables import show_change
from dunlab.app.components.widgets import fold
from dunlab.app.pages.survey import charts, tab_parts
from dunlab.app.pages.survey.jobs import Request
from dunlab.app.pages.survey.running import TaskText, run_on_request, toolbar
from dunlab.app.state.survey_values import SEED_COUNT, STAT
from dunlab.core.errors import DunlabError
from dunlab.core.seeds import Seed
from dunlab.core.wording import counted
from dunlab.model.stats import STATS

_SHOWN_PAIRS = 4
_TEXT = TaskText(
    "paired",
    "Paired change",
    "Run both",
    "Did my change help?",
    "Settings A and B run over the same seeds, to show which the change fixes and which it breaks.",
)


def show() -> None:
    with (bar := toolbar()):
        tab_parts.seed_boxes(SEED_COUNT)
    if not (finished := run_on_request(_TEXT, bar, _plan)):
        return
    pair, rules = finished.result, state.readable_rules()
    _show_verdict(pair, rules)
    name = STAT.value
    bins, spec = charts.histogram({"Settings A": pair.a, "Settings B": pair.b}, name, rules)
    plot, side = st.columns([3, 1])
    with plot:
        charts.show(bins, spec, f"{STATS[name].label} under settings A and B", 230)
    with side:
        tab_parts.stat_menu("Stat", STAT)
    _show_pairs(pair, rules)
    if (folded := fold("The change in each stat", "survey-shifts", ":material/table:")).open:
        with folded:
            show_change(pair.a, pair.b)
    tab_parts.csv_button(pair.table(rules), "paired")


def _plan() -> Request[Pair]:
    a, b = state.recipe(), state.recipe(b=True)
    if plays_alike(a, b):
        raise DunlabError("Settings A and B give the same levels. Change one of B’s first.")
    seeds = tab_parts.chosen_seeds(SEED_COUNT)
    stats = columns_for(state.readable_rules(), STAT.value, state.recipe())
    work = partial(run_pair, a, b, seeds, stats)
    return Request((a, b), seeds, 2 * len(seeds), max(a.tiles, b.tiles), work, stats)


def _show_verdict(pair: Pair, rules: Sequence[Rule]) -> None:
    if rules:
        rates = (
            f"{side}: {percent(verdict.rate)} pass ({tab_parts.pass_count_text(verdict)})."
            for side, verdict in zip("AB", pair.verdicts(rules), strict=True)
        )
        tab_parts.show_headline(pair.headline(rules).rstrip("."), *rates)
    else:
        a, b = pair.a[STAT.value], pair.b[STAT.value]
        tab_parts.show_headline(
            f"{STATS[STAT.value].label} rose in {counted((b > a).sum(), 'seed')} "
            f"and fell in {(b < a).sum():,}",
            "Add a rule to see which seeds the change fixes and which it breaks.",
        )


def _show_pairs(pair: Pair, rules: Sequence[Rule]) -> None:
    groups = {
        f"{label} ({len(seeds):,})": seeds for label, seeds in _groups(pair, rules).items() if seeds
    }
    if not groups:
        return
    sides = state.recipe(), state.recipe(b=True)
    recipes = list(map(tab_parts.as_now, pair.recipes, sides))
    with tab_parts.button_row():
        label = st.segmented_control(
            "Seeds to show",
            groups,
            default=next(iter(groups)),
            required=True,
            label_visibility="collapsed",
        )
        tab_parts.compare_button(recipes, groups[label], "paired")
    names = list(dict.fromkeys(rule.stat for rule in rules)) or [STAT.value]
    a, b = (table.set_index("seed") for table in (pair.a, pair.b))

    def note(seed: Seed) -> str:
        moves = ((STATS[name], a[name][seed], b[name][seed]) for name in names)
        return " · ".join(f"{s.label} {s.show(old)} → {s.show(new)}" for s, old, new in moves)

    cards = [
        tab_parts.seed_card(recipes, seed, note(seed)) for seed in groups[label][:_SHOWN_PAIRS]
    ]
    tab_parts.show_maps(cards, "paired")


def _groups(pair: Pair, rules: Sequence[Rule]) -> dict[str, list[Seed]]:
    if rules:
        outcomes = ("fixed", "broken", "still fails")
        return {outcome.capitalize(): pair.seeds(rules, outcome) for outcome in outcomes}
    rise = (pair.b[STAT.value] - pair.a[STAT.value]).fillna(0)
    largest_first = pair.a["seed"].iloc[np.argsort(-rise.abs().to_numpy(), kind="stable")]
    return {
        "Rose": largest_first.loc[rise > 0].tolist(),
        "Fell": largest_first.loc[rise < 0].tolist(),
    }
