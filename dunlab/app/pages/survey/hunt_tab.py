"""The Seed hunt tab."""

from functools import partial

from dunlab.analysis.hunting import Hunt, HuntGoal, run_hunt
from dunlab.app import budget, state
from dunlab.app.components.widgets import menu
from dunlab.app.pages.survey import tab_parts
from dunlab.app.pages.survey.jobs import Request
from dunlab.app.pages.survey.running import TaskText, run_on_request, toolbar
from dunlab.app.state.survey_values import HUNT_SEEDS, ORDER, ORDERS, STAT, WANTED
from dunlab.core.wording import counted
from dunlab.model.stats import STATS

_TEXT = TaskText(
    "hunt",
    "Seed hunt",
    "Hunt",
    "Which seeds are good?",
    "A hunt goes through the seeds and keeps the first, or the best, that meet your rules.",
)


def show() -> None:
    with (bar := toolbar()):
        tab_parts.count_box("Find", WANTED, width=72)
        menu("Keep the", ORDER.name, ORDER.value, ORDER.set, ORDERS, width=132)
        if ORDER.value != "first":
            tab_parts.stat_menu("By", STAT, width=180)
        tab_parts.seed_boxes(HUNT_SEEDS, "Among")
    if finished := run_on_request(_TEXT, bar, _plan):
        _show_hunt(finished.result, finished.request.levels)


def _plan() -> Request[Hunt]:
    recipe, seeds = state.recipe(), tab_parts.chosen_seeds(HUNT_SEEDS)
    high, low = (STAT.value if ORDER.value == end else None for end in ("highest", "lowest"))
    goal = HuntGoal.of(state.typed_rules(), WANTED.value, high, low, recipe)
    if not goal.ranked_by:
        # This kind of hunt stops at its last find, so too many seeds are cut short, not refused.
        seeds = seeds[: max(budget.most_seeds(recipe.tiles), 1)]
    work = partial(run_hunt, recipe, goal, seeds)
    return Request(
        (recipe,), (goal, seeds), len(seeds), recipe.tiles, work, may_end_early=not goal.ranked_by
    )


def _show_hunt(hunt: Hunt, asked: int) -> None:
    goal, verdict, found = hunt.goal, hunt.verdict, len(hunt.table)
    recipe, is_short = tab_parts.as_now(hunt.recipe), found < goal.count
    lines = [f"It looked at {counted(verdict.total, 'seed')}."]
    if goal.ranked_by and found:
        end = "highest" if goal.highest_first else "lowest"
        among = f"Of the {verdict.passed:,} that pass, these" if goal.rules else "These"
        lines.append(f"{among} are the {end} in “{STATS[goal.ranked_by].label}”.")
    if is_short and verdict.total < asked:
        lines.append("These settings are slow, and that is all the time this server gives a hunt.")
    elif is_short:
        lines.append("Look among more, loosen a rule, or let Auto-tune find better settings.")
    with tab_parts.button_row():
        headline = f"Found {counted(found, 'seed')}" if found else "No seed meets the rules"
        tab_parts.show_headline(headline, " ".join(lines))
        if found:
            tab_parts.compare_button([recipe], hunt.table["seed"].tolist(), "hunt", primary=True)
            tab_parts.csv_button(hunt.table, "hunt")
    if is_short:
        tab_parts.show_failures(verdict)
    tab_parts.show_maps(tab_parts.row_cards(recipe, hunt.table, goal.stats), "hunt")
