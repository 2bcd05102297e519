"""Every value in the link beside the recipe, one a line. The Survey's are in `survey_values`."""

import importlib
from functools import cache
from typing import Any

from dunlab.app.state.linked import Linked, one_of, short_text, whole_number
from dunlab.core.seeds import Seed, format_seeds, parse_seeds
from dunlab.model.floor_choice import MOST_FLOORS
from dunlab.recipes.kept import LINK_FIELD, Look, looks_field, looks_in
from dunlab.recipes.stack import read_ramp
from dunlab.render.overlays import OVERLAYS, SIGHT_FROM

MOST_COMPARED = 24
PAGES = ("playground", "compare", "survey", "import")
VIEWS = {
    "map": "Map",
    "variations": "Variations",
    "replay": "Replay",
    "play": "Play",
    "draw": "Draw",
}
COMPARE_MODES = {"seeds": "Seeds", "settings": "A against B", "floors": "Floors", "kept": "Kept"}


def compared_seeds(text: str) -> tuple[Seed, ...]:
    return tuple(dict.fromkeys(parse_seeds(text, MOST_COMPARED)))


def ramp(text: str) -> str:
    read_ramp(text)
    return text


def overlay(text: str) -> str:
    return text.lower() if SIGHT_FROM.fullmatch(text.lower()) else one_of(("", *OVERLAYS))(text)


PAGE = Linked("page", "playground", one_of(PAGES), is_view=True)
OVERLAY = Linked("overlay", "", overlay, is_view=True)
VIEW = Linked("playground.view", "map", one_of(VIEWS), is_view=True)
_SUBJECTS = ("", "drawing", "vaults", "example", "pieces", "plan")
SUBJECT = Linked("playground.edit", "", one_of(_SUBJECTS), is_view=True)
VAULT = Linked("playground.vault", 0, whole_number(0, 999), is_view=True)  # the one being edited
COMPARE_MODE = Linked("compare.mode", "seeds", one_of(COMPARE_MODES), is_view=True)
# A column of Compare's table, after a minus sign if the highest comes first.
SORT = Linked("compare.sort", "", short_text(100), is_view=True)
SENT_LOOKS: Linked[tuple[Look, ...]] = Linked(LINK_FIELD, (), looks_in, looks_field, is_view=True)
REACH = Linked("playground.reach", 2, whole_number(0, 4), is_view=True)  # from close to wild
RULES = Linked("rules", "", short_text(2000))  # as typed; the Survey page says what is wrong
SEEDS: Linked[tuple[Seed, ...]] = Linked("seeds", (), compared_seeds, format_seeds)
PINS: Linked[tuple[Seed, ...]] = Linked("pins", (), compared_seeds, format_seeds)
FLOORS = Linked("floors", 0, whole_number(1, MOST_FLOORS))
RAMP = Linked("to", "", ramp)
ON_FLOOR = Linked("on_floor", 0, whole_number(1, MOST_FLOORS), is_view=True)


def declared(name: str) -> dict[str, Linked[Any]]:
    """The values among which `name` would be. The Survey's bring pandas, so they wait for need."""
    return _values_in("survey_values" if name.startswith("survey.") else "values")


@cache
def _values_in(module: str) -> dict[str, Linked[Any]]:
    found = vars(importlib.import_module(f"{__package__}.{module}")).values()
    return {each.name: each for each in found if isinstance(each, Linked)}
