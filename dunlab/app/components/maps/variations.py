"""The playground's view of maps from nearby settings."""

from functools import lru_cache, partial

import streamlit as st

from dunlab.analysis.rules import Rule, parse_rules
from dunlab.analysis.variations import COUNT, find_variations
from dunlab.app import budget, state
from dunlab.app.budget import views
from dunlab.app.budget.worker import steps
from dunlab.app.components.maps.gallery import Card, show_gallery
from dunlab.app.components.settings.controls import shown
from dunlab.app.components.widgets import plain
from dunlab.app.state import bound_to
from dunlab.app.state.values import REACH, RULES, VIEW
from dunlab.core.errors import DunlabError
from dunlab.model.level import Level
from dunlab.recipes.pipeline import build
from dunlab.recipes.recipe import Recipe

_REACHES = {"Close": 0.0, "Near": 0.2, "Varied": 0.4, "Far": 0.7, "Wild": 1.0}


def show_variations() -> None:
    recipe, remark = state.recipe(), ""
    try:
        rules = parse_rules(RULES.value, recipe)
    except DunlabError as error:
        rules, remark = (), f"Your rules were not used. {error}"
    budget.check(recipe.tiles, COUNT + 1, drawn=True)
    reach, doing = [*_REACHES.values()][REACH.value], "Looking for variations"
    found = views.made(_found, recipe, reach, rules, tiles=recipe.tiles, doing=doing)
    own = Card([recipe], "your map", "Your map", on_open=partial(VIEW.set, "map"))
    cards = [own, *(_card(recipe, each) for each in found)]
    show_gallery(cards, key="variations", hint="", is_compact=True)
    if len(found) < COUNT:
        fits = "meet your rules, which are on the Survey page" if rules else "are playable"
        remark += f" {'No' if not found else 'No more'} nearby settings were found that {fits}."
    if remark:
        st.info(plain(remark))


def show_reach() -> None:
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center", key="reach"):
        bound_to(st.select_slider, REACH)(
            "How far the variations go",
            range(len(_REACHES)),
            format_func=[*_REACHES].__getitem__,
            label_visibility="collapsed",
            width=170,
        )


@lru_cache(maxsize=64)
def _found(recipe: Recipe, reach: float, rules: tuple[Rule, ...]) -> list[Recipe]:
    def build_as_a_step(nearby: Recipe) -> Level:
        [level] = steps([build(nearby)])
        return level

    return find_variations(recipe, COUNT, reach, rules, build_as_a_step)


def _card(origin: Recipe, varied: Recipe) -> Card:
    old, changes = origin.values, []
    for name, value in varied.values.items():
        if value != old[name]:
            param = varied.params[name]
            before = f" {shown(param, old[name])}\xa0→\xa0" if param.is_number else ": "
            changes.append(f"{param.label}{before}{shown(param, value)}")
    words = " · ".join(changes + [f"Seed {varied.seed}"] * (varied.seed != origin.seed))
    return Card([varied], words, words, on_open=partial(state.set_recipe, varied))
