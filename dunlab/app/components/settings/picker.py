"""One way to choose a generator and a preset: by picture."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

import streamlit as st

from dunlab.app import state
from dunlab.app.components.widgets import plain
from dunlab.core.errors import DunlabError
from dunlab.generators import GENERATORS
from dunlab.recipes.pipeline import build
from dunlab.recipes.presets import PRESETS
from dunlab.recipes.recipe import Recipe
from dunlab.render.map_figure import draw_preview
from dunlab.render.pictures import lossy_uri

OWN, DEFAULTS = "Your settings", "Default settings"
_CARD, _EMBLEM = (280, 150), (112, 60)  # in pixels
_MOST_PICTURED_TILES = 20_000


class _Choice(NamedTuple):
    name: str
    blurb: str
    recipe: Recipe
    take: Callable[[], object]


def show_picker(*, b: bool) -> None:
    """A button that names the settings, and opens on a row of pictures for each generator."""
    recipe, key = state.recipe(b=b), "b-picker" if b else "picker"
    starts = list(_starts(recipe.generator, b))
    now = next((start for start in starts if start.recipe.settings == recipe.settings), None)
    label = (
        f"{_picture((now or starts[0]).recipe, _EMBLEM)}**{plain(now.name if now else OWN)}** "
        f"*{plain(GENERATORS[recipe.generator].label)} · pick another map*"
    )
    opened = st.popover(label, key=key, width="stretch", on_change="rerun")
    if opened.open:
        with opened, st.container(key="choices"):
            for generator in GENERATORS:
                _show_row(generator, recipe, key, b)


def _show_row(generator: str, recipe: Recipe, picker: str, b: bool) -> None:
    def take(choice: _Choice) -> None:
        choice.take()
        state.set_unbound(picker, False)

    record, choices = GENERATORS[generator], list(_starts(generator, b))
    left = recipe if generator == recipe.generator else state.left_at(generator, b=b)
    if left and all(choice.recipe.settings != left.settings for choice in choices):
        back = partial(state.switch_generator, generator, b=b)
        choices.append(_Choice(OWN, "As you left them.", replace(left, seed=recipe.seed), back))
    with st.container(gap="xxsmall"):
        st.markdown(f"**{plain(record.label)}** *{plain(record.summary)}*")
        with st.container(horizontal=True, gap="xsmall"):
            for choice in choices:
                st.button(
                    f"{_picture(choice.recipe, _CARD)}{plain(choice.name)}",
                    key=f"choice-{generator}-{choice.name}",
                    help=plain(choice.blurb),
                    type="primary" if choice.recipe.settings == recipe.settings else "secondary",
                    on_click=state.action(take, choice),
                )


def _starts(generator: str, b: bool) -> Iterator[_Choice]:
    """The generator's presets. One that has none, as a new plug-in, starts from its defaults."""
    own = {name: each for name, each in PRESETS.items() if each.recipe.generator == generator}
    for name, preset in own.items():
        yield _Choice(name, preset.blurb, preset.recipe, partial(state.use_preset, name, b=b))
    if not own:
        recipe = Recipe.of(generator)

        def take() -> None:
            state.start_from(replace(recipe, seed=state.recipe().seed), b=b)

        yield _Choice(DEFAULTS, "This generator has no presets.", recipe, take)


@lru_cache(maxsize=128)
def _picture(recipe: Recipe, size: tuple[int, int]) -> str:
    """As Markdown. A map that is large, or that a plug-in fails to make, goes without."""
    if recipe.tiles > _MOST_PICTURED_TILES:
        return ""
    try:
        return f"![]({lossy_uri(draw_preview(build(recipe), size))})"
    except DunlabError:
        return ""
