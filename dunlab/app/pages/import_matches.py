"""The Import page's offer of generators that make maps like the imported one."""

import math
from functools import partial

import streamlit as st

from dunlab.analysis.matching import NOTHING_FITS, Match, matches
from dunlab.analysis.tuning import SMALLEST_BUDGET
from dunlab.analysis.verdicts import percent
from dunlab.app import budget, state
from dunlab.app.budget import views
from dunlab.app.budget.worker import steps
from dunlab.app.components.maps.gallery import Card, show_gallery
from dunlab.app.components.navigation import replace_rules
from dunlab.app.components.widgets import errors_shown
from dunlab.app.pages.import_state import MapFile
from dunlab.app.state import action, kept
from dunlab.app.state.survey_values import BUDGET
from dunlab.app.state.values import ON_FLOOR, PAGE, RULES
from dunlab.generators import GENERATORS
from dunlab.generators.record import Generator
from dunlab.model.level import Level

_MOST_OFFERED = 3


def show_matches(file: MapFile, level: Level) -> None:
    """A button at first, since the search takes a few seconds."""
    if not file.wants_matches:
        st.button(
            "Make maps like this one",
            type="secondary" if level.recipe else "primary",
            icon=":material/tune:",
            on_click=action(setattr, file, "wants_matches", True),
        )
        return
    with errors_shown():
        file.matches = file.matches or _searched(level)
        _show_offer([each for each in file.matches if each.fits][:_MOST_OFFERED])


def _searched(level: Level) -> list[Match]:
    generators = tuple(GENERATORS.values())
    arguments = level, generators, budget.limit() // len(generators)
    with views.clicked_for():
        doing = "Trying each generator"
        return views.made(_matches, *arguments, tiles=math.inf, doing=doing, steps=len(generators))


def _matches(level: Level, generators: tuple[Generator, ...], most_tiles: int) -> list[Match]:
    return matches(level, steps(generators), most_tiles)


def _show_offer(offered: list[Match]) -> None:
    if not offered:
        st.info(f"{NOTHING_FITS}. You can still use it as an example or a vault, below.")
        return
    st.markdown("**Maps like this one**")
    has_rules = bool(RULES.value.strip())
    st.caption(
        "Click one to take its settings, and this map's shape as "
        + ("rules in place of yours." if has_rules else "rules for the Survey page.")
    )
    cards = [
        Card(
            [each.recipe],
            each.recipe.record.label,
            f"{percent(each.pass_rate)} of seeds have this shape",
            on_open=partial(_take, each),
        )
        for each in offered
    ]
    show_gallery(cards, key="matches")


def _take(match: Match) -> None:
    with kept.replacing():
        state.start_from(match.recipe)
    replace_rules("\n".join(match.rules))
    # The tuner's usual number of maps may be more than this server makes of so large a map.
    BUDGET.set(max(min(BUDGET.value, budget.most_seeds(match.recipe.tiles)), SMALLEST_BUDGET))
    ON_FLOOR.set(0)
    PAGE.set("playground")
