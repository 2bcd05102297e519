"""The settings panel, built from the parameters' declarations."""

import secrets
from collections.abc import Iterable
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dunlab.app import state
from dunlab.app.components.widgets import fold, icon_button, show_refusal
from dunlab.app.state import action, bound
from dunlab.core.grid import LARGEST_SIDE, SMALLEST_SIDE
from dunlab.core.seeds import step_seed
from dunlab.generators import GENERATORS
from dunlab.model.settings import Param, Section, Value
from dunlab.recipes.presets import PRESETS
from dunlab.recipes.recipe import Recipe

_ALWAYS_SHOWN = ("width", "height")


def random_seed() -> int:
    """Short enough to read out."""
    return secrets.randbelow(1_000_000)


def show_settings(*, b: bool = False, with_seed: bool = False) -> None:
    """The whole panel for settings A or B. Each can be on a page once."""
    recipe = state.recipe(b=b)
    _generator_row(recipe, b)
    if with_seed:
        _seed_row(recipe)
    groups: dict[Section, list[Param]] = {group: [] for group in Section}
    for param in recipe.params.values():
        groups[Section.MAIN if param.name in _ALWAYS_SHOWN else param.section].append(param)
    _show_params(groups.pop(Section.MAIN), recipe, b)
    with st.container(gap="xsmall"):
        for group, params in groups.items():
            if params and (folded := fold(group.value, _key(group.name, b))).open:
                with folded:
                    if group is Section.SIZE:
                        _show_exact_size(recipe, b)
                    _show_params(params, recipe, b)


def differences(a: Recipe, b: Recipe) -> list[tuple[str, str, str]]:
    """The label, and the value on each side, of every setting that differs."""
    rows = [("Generator", a.record.label, b.record.label)]
    rows += [
        (param.label, _shown_in(a, name), _shown_in(b, name))
        for name, param in {**a.params, **b.params}.items()
    ]
    return [row for row in rows if row[1] != row[2]]


def shown(param: Param, value: Value) -> str:
    """A value as its control shows it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, str):
        return param.choices.get(value, f"#{value}")
    return f"{value * 100:g}%" if param.is_share else f"{value:g}"


def _shown_in(recipe: Recipe, name: str) -> str:
    if name not in recipe.params:
        return "–"
    return shown(recipe.params[name], getattr(recipe.settings, name))


def _key(name: str, b: bool) -> str:
    return f"b-{name}" if b else name


def _generator_row(recipe: Recipe, b: bool) -> None:
    matches = (
        name for name, preset in PRESETS.items() if preset.recipe.settings == recipe.settings
    )
    preset = next(matches, None)
    bound(
        st.segmented_control,
        _key("generator", b),
        recipe.generator,
        partial(state.switch_generator, b=b),
    )(
        "Generator",
        GENERATORS,
        format_func=lambda name: GENERATORS[name].label,
        required=True,
        label_visibility="collapsed",
        width="stretch",
    )
    with _labelled_row("Preset", PRESETS[preset].blurb if preset else "Settings to start from."):
        bound(st.selectbox, _key("preset", b), preset, partial(_use_preset, b=b))(
            "Preset",
            PRESETS,
            placeholder="Your own settings",
            filter_mode=None,
            label_visibility="collapsed",
        )


def _labelled_row(label: str, help: str) -> DeltaGenerator:
    """With the label beside its controls, a row takes half the height."""
    row = st.container(horizontal=True, gap="xsmall", wrap=False, vertical_alignment="center")
    row.markdown(label, width=68, help=help)
    return row


def _use_preset(name: str | None, b: bool) -> None:
    if name:
        state.use_preset(name, b=b)


def _seed_row(recipe: Recipe) -> None:
    with _labelled_row("Seed", "A whole number or a word."):
        bound(st.text_input, "seed", str(recipe.seed), partial(_change, "seed", False))(
            "Seed", label_visibility="collapsed", autocomplete="off"
        )
        for label, icon, pick in (
            ("Previous seed", "chevron_left", lambda: step_seed(state.recipe().seed, -1)),
            ("Next seed", "chevron_right", lambda: step_seed(state.recipe().seed, 1)),
            ("Random seed", "casino", random_seed),
        ):
            icon_button(label, icon, action(lambda pick=pick: _change("seed", False, pick())))
    show_refusal("seed")


def _change(name: str, b: bool, value: object) -> None:
    if isinstance(value, float):
        value = round(value, 6)  # A slider can hand over 0.30000000000000004.
    state.set_recipe(state.recipe(b=b).replace(**{name: value}), b=b)


def _show_exact_size(recipe: Recipe, b: bool) -> None:
    for column, name in zip(st.columns(2, wrap=False), _ALWAYS_SHOWN, strict=True):
        value = getattr(recipe.settings, name)
        bound(column.number_input, _key(f"exact-{name}", b), value, partial(_change, name, b))(
            f"Exact {name}", SMALLEST_SIDE, LARGEST_SIDE
        )


def _show_params(params: Iterable[Param], recipe: Recipe, b: bool) -> None:
    with st.grid(2, min_column_width=130, gap=("xsmall", "medium"), vertical_alignment="bottom"):
        for param in params:
            _show_param(param, recipe, b)


def _show_param(param: Param, recipe: Recipe, b: bool) -> None:
    value = getattr(recipe.settings, param.name)
    key = _key(f"{recipe.generator}-{param.name}", b)
    is_colour = isinstance(value, str) and not param.choices
    common: dict[str, Any] = {
        "label": param.label,
        "help": param.help,
        "disabled": not recipe.is_active(param.name),
    }
    shown = f"#{value}" if is_colour else value
    control = partial(bound, key=key, value=shown, change=partial(_change, param.name, b))
    if param.choices:
        control(st.selectbox)(
            options=param.choices,
            format_func=param.choices.__getitem__,
            filter_mode=None,
            **common,
        )
    elif isinstance(value, bool):
        control(st.toggle)(**common)
    elif param.low is None or param.high is None:
        control(st.color_picker)(**common)
    elif param.stops:
        control(st.select_slider)(options=sorted({*param.stops, value}), **common)
    else:
        number = type(value)
        control(st.slider)(
            min_value=number(param.low),
            max_value=number(param.high),
            step=number(param.step),
            format="percent" if param.is_share else "%g",
            **common,
        )
