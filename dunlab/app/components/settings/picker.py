"""One way to choose a generator and a preset, or a look that is kept: by picture."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import streamlit as st

from dunlab.app import state
from dunlab.app.components.navigation import take_look
from dunlab.app.components.settings.cards import card_of
from dunlab.app.components.widgets import component, plain
from dunlab.app.state import kept
from dunlab.app.state.saved import nearest_start
from dunlab.core.errors import DunlabError
from dunlab.generators import GENERATORS
from dunlab.recipes.links import read_link
from dunlab.recipes.presets import PRESETS
from dunlab.recipes.recipe import Recipe

DEFAULTS = "Default settings"
_LATEST_KEPT = 8  # one row


class _Choice(NamedTuple):
    name: str
    blurb: str
    recipe: Recipe
    take: Callable[[], object]
    key: str


def show_picker(*, b: bool) -> None:
    """A button that names the settings, and opens on a row of pictures for each generator."""
    recipe, key = state.recipe(b=b), "b-picker" if b else "picker"
    label = (
        f"{card_of(nearest_start(recipe)[1])}**{plain(kept.name_of(recipe))}** "
        f"*{plain(recipe.record.label)} · pick another map*"
    )
    opened = st.popover(label, key=key, width="stretch", on_change="rerun")
    if opened.open:
        with opened, st.container(key="choices"):
            for heading, summary, choices in _rows(b):
                if choices:
                    _show_row(f"**{plain(heading)}** *{plain(summary)}*", choices, recipe, key)
            component("settings/picker")(key="in-view-picker", data=key)


def _rows(b: bool) -> Iterator[tuple[str, str, list[_Choice]]]:
    yield "Kept", "The latest looks that you kept. Compare has them all.", list(_kept(b))
    tutorials = []
    for generator, record in GENERATORS.items():
        starts = list(_starts(generator, b))
        tutorials += [each for each in starts if each.name.startswith("Tutorial ")]
        yield record.label, record.summary, [each for each in starts if each not in tutorials]
    yield "Tutorials", "The three that dunlab grew from, with their own settings.", tutorials


def _show_row(heading: str, choices: Sequence[_Choice], shown: Recipe, picker: str) -> None:
    def take(choice: _Choice) -> None:
        with kept.replacing():
            choice.take()
        state.set_unbound(picker, False)

    with st.container(gap="xxsmall"):
        st.markdown(heading)
        with st.container(horizontal=True, gap="xsmall"):
            for choice in choices:
                st.button(
                    f"{card_of(choice.recipe)}{plain(choice.name)}",
                    key=f"choice-{choice.key}",
                    help=plain(choice.blurb),
                    type="primary" if choice.recipe.settings == shown.settings else "secondary",
                    on_click=state.action(take, choice),
                )


def _kept(b: bool) -> Iterator[_Choice]:
    for place, look in list(enumerate(kept.looks()))[-_LATEST_KEPT:]:
        with suppress(DunlabError):  # Its plug-in is not loaded. Compare says so.
            recipe = read_link(look.link).recipe
            blurb, take = f"{look.name}, seed {recipe.seed}", partial(take_look, look, b=b)
            yield _Choice(look.name, blurb, recipe, take, f"kept-{place}")


def _starts(generator: str, b: bool) -> Iterator[_Choice]:
    """The generator's presets. One that has none, as a new plug-in, starts from its defaults."""
    own = {name: each for name, each in PRESETS.items() if each.recipe.generator == generator}
    for name, preset in own.items():
        use = partial(state.use_preset, name, b=b)
        yield _Choice(name, preset.blurb, preset.recipe, use, f"{generator}-{name}")
    if not own:
        recipe, blurb = Recipe.of(generator), "This generator has no presets."

        def take() -> None:
            state.start_from(replace(recipe, seed=state.recipe().seed), b=b)

        yield _Choice(DEFAULTS, blurb, recipe, take, f"{generator}-{DEFAULTS}")
