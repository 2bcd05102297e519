"""What several tabs show: options, verdicts, maps, downloads, and rules in a designer's words."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from html import escape
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dunlab.analysis.knobs import playable_values
from dunlab.analysis.rules import Rule
from dunlab.analysis.verdicts import Verdict, percent
from dunlab.app import budget, state
from dunlab.app.components.files.downloads import download_button
from dunlab.app.components.maps.gallery import Card, show_gallery
from dunlab.app.components.navigation import open_seeds, replace_settings
from dunlab.app.components.widgets import errors_shown
from dunlab.app.state import action, bound_to, kept
from dunlab.app.state.linked import Linked
from dunlab.app.state.saved import SavedRecipe
from dunlab.app.state.survey_values import FIRST_SEED, Count
from dunlab.app.state.values import MOST_COMPARED
from dunlab.core.seeds import Seed
from dunlab.core.wording import counted
from dunlab.formats.exporting.spreadsheet import table_csv
from dunlab.model.settings import Value
from dunlab.model.stats import STATS, is_own_count
from dunlab.recipes.recipe import Recipe, stat_names

_SIGNS = {">=": "≥", "<=": "≤", "==": "=", "!=": "≠"}


def count_box(label: str, count: Count, help: str | None = None, width: int = 104) -> None:
    bound_to(st.number_input, count)(label, count.low, count.high, help=help, width=width)


def seed_boxes(count: Count, label: str = "Seeds") -> None:
    count_box(label, count)
    count_box("From seed", FIRST_SEED)


def chosen_seeds(count: Count) -> range:
    return range(FIRST_SEED.value, FIRST_SEED.value + count.value)


def stat_menu(label: str, stat: Linked[str], **options: Any) -> str:
    bound_to(st.selectbox, stat)(
        label, stat_names(state.recipe()), format_func=lambda name: STATS[name].label, **options
    )
    return stat.value


def as_now(recipe: Recipe, now: Recipe | None = None) -> Recipe:
    """A result's settings with the page's present seed and look, on which no result depends."""
    now = now or state.recipe()
    if now.generator != recipe.generator:
        return replace(recipe, seed=now.seed)
    played = playable_values(recipe)
    return SavedRecipe(now.generator, now.seed, {**now.values, **played}).load()


def apply_changes(start: Recipe, changes: Mapping[str, Value]) -> None:
    """Change only these settings, so that all else that was done since the run began stays.

    If the visitor has gone on to another generator, the settings that the run started from return.
    """
    if state.recipe().generator != start.generator:
        with kept.replacing():
            state.start_from(as_now(start))
    state.set_recipe(state.recipe().replace(**changes))


def show_headline(headline: str, *lines: str) -> None:
    details = "".join(f"<p>{escape(line)}</p>" for line in lines if line)
    st.html(f'<div class="survey-verdict"><h2>{escape(headline)}</h2>{details}</div>')


def pass_count_text(verdict: Verdict) -> str:
    low, high = map(percent, verdict.interval)
    return f"{verdict.passed:,} of {counted(verdict.total, 'seed')}; 95% interval {low} to {high}"


def show_failures(verdict: Verdict) -> None:
    """A bar for each rule, filled by the seeds that break it. The worst comes first."""
    rows = []
    for place, (rule, failed) in enumerate(verdict.failures.items()):
        worst = " <b>fails most</b>" if failed and not place and len(verdict.failures) > 1 else ""
        rows.append(
            f"<dt>{escape(worded(rule))}</dt>"
            f'<dd class="bar"><i style="width: {failed / verdict.total:.2%}"></i></dd>'
            f"<dd>{f'{failed:,} break it' if failed else 'never broken'}{worst}</dd>"
        )
    if rows:
        st.html(f'<dl class="survey-rules">{"".join(rows)}</dl>')


def show_maps(cards: Sequence[Card], key: str) -> None:
    """As many of the cards as the budget lets this server draw."""
    if not cards:
        return
    tiles = max(recipe.tiles for card in cards for recipe in card.recipes)
    most = budget.most_seeds(tiles, drawn=True) // len(cards[0].recipes)
    if most:
        with errors_shown():
            show_gallery(cards[:most], key=f"survey-maps-{key}")
    if most < len(cards):
        st.caption(f"These maps are so large that this server draws {most} of {len(cards)}.")


def seed_card(recipes: Iterable[Recipe], seed: Seed, note: str = "") -> Card:
    return Card([replace(recipe, seed=seed) for recipe in recipes], note=note)


def row_cards(recipe: Recipe, table: pd.DataFrame, stats: Sequence[str]) -> list[Card]:
    """A card for each row of a survey's table, with those stats as its caption."""
    rows = table.to_dict("records")
    return [seed_card([recipe], row["seed"], stat_caption(row, stats)) for row in rows]


def compare_button(
    recipes: Sequence[Recipe], seeds: Sequence[Seed], key: str, *, primary: bool = False
) -> None:
    """The settings go to Compare with the seeds, which would otherwise give other maps."""

    def send() -> None:
        for is_b, recipe in enumerate(recipes):
            replace_settings(recipe, b=bool(is_b))
        open_seeds(seeds[:MOST_COMPARED], against_b=len(recipes) > 1)

    some = f"the first {MOST_COMPARED} " if len(seeds) > MOST_COMPARED else ""
    st.button(
        f"Send {some}to Compare",
        f"survey-send-{key}",
        on_click=action(send),
        type="primary" if primary else "secondary",
        icon=":material/grid_view:",
    )


def csv_button(table: pd.DataFrame, name: str) -> None:
    key, file_name = f"survey-csv-{name}", f"dunlab-{name}.csv"
    download_button(
        "Download CSV", key, file_name, lambda: table_csv(table), icon=":material/table:"
    )


def button_row(key: str | None = None) -> DeltaGenerator:
    return st.container(horizontal=True, gap="xsmall", vertical_alignment="bottom", key=key)


def worded(rule: Rule | str) -> str:
    return " ".join(
        STATS[word].label if word in STATS or is_own_count(word) else _SIGNS.get(word, word)
        for word in str(rule).split()
    )


def reworded(message: str) -> str:
    """Reword the settings' names and the rules that a message has in backticks."""
    params = state.recipe().params
    return re.sub(
        "`([^`]+)`",
        lambda code: f"“{params[code[1]].label if code[1] in params else worded(code[1])}”",
        message,
    )


def stat_caption(stats: Mapping[Any, float], names: Iterable[str]) -> str:
    """A caption, such as `Route length 84 · Doors 3`."""
    shown = (STATS[name] for name in dict.fromkeys(names))
    return " · ".join(f"{stat.label} {stat.show(stats[stat.name])}" for stat in shown)
