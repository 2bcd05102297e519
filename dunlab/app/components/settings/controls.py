"""The settings panel, built from the parameters' declarations."""

import secrets
from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import partial
from itertools import groupby
from typing import Any

import streamlit as st

from dunlab.app import state
from dunlab.app.components.settings.own_content import show_source
from dunlab.app.components.settings.picker import show_picker
from dunlab.app.components.widgets import fold, icon_button, menu, show_refusal
from dunlab.app.state import action, bound
from dunlab.core.seeds import step_seed
from dunlab.core.wording import counted
from dunlab.model.drawing import read_drawing
from dunlab.model.settings import Param, Section, Value, Words
from dunlab.model.vaults import read_vaults
from dunlab.recipes.recipe import Recipe

_ALWAYS_SHOWN = ("width", "height")
_SHARES_A_FOLD = {Section.PATHS: Section.SHAPE, Section.COUNTS: Section.FURNITURE}
_FOLD_LABELS = {Section.SHAPE: "Finer shape, start and exit"}
_LETTERS_IN_HALF_A_ROW = 16


class _Shape(IntEnum):
    """Only controls of one shape line up in a row."""

    WIDE = 1
    HALF = 2
    SWITCH = 3


def random_seed() -> int:
    """A seed that is short enough to read out."""
    return secrets.randbelow(1_000_000)


def show_settings(*, b: bool = False, with_seed: bool = False) -> None:
    """The whole panel for settings A or B. Each can be on a page once."""
    recipe = state.recipe(b=b)
    show_picker(b=b)
    show_source(b=b)
    if with_seed:
        _seed_row(recipe)
    groups: dict[Section, list[Param]] = {group: [] for group in Section}
    for name, param in recipe.params.items():
        # A setting that a switch turns off is greyed. One for another choice is left out, and so is
        # one that a text overrules: "Rooms 14" would be untrue of a plan of six rooms.
        blockers = (recipe.params[other] for other in recipe.held_back_by(name))
        is_for_other = any(other.choices or other.text for other in blockers)
        if not is_for_other and name not in recipe.record.unused:
            section = Section.MAIN if name in _ALWAYS_SHOWN else param.section
            groups[_SHARES_A_FOLD.get(section, section)].append(param)
    del groups[Section.OWN]
    _show_main(groups.pop(Section.MAIN), recipe, b)
    with st.container(gap=None, key=_key("sections", b)):
        for group, params in groups.items():
            label = _FOLD_LABELS.get(group, group.value)
            if params and (folded := fold(label, _key(group.name, b))).open:
                with folded:
                    if group is Section.SIZE:
                        _show_exact_size(recipe, b)
                    _show_params(params, recipe, b)


def differences(a: Recipe, b: Recipe) -> list[tuple[str, str, str]]:
    """The label, and the value on each side, of every setting that differs."""
    rows = [("Generator", a.record.label, b.record.label)] * (a.generator != b.generator)
    ours, theirs = a.values, b.values
    return rows + [
        (param.label, _shown_in(a, name), _shown_in(b, name))
        for name, param in {**a.params, **b.params}.items()
        if ours.get(name) != theirs.get(name)
    ]


def shown(param: Param, value: Value) -> str:
    """A value as its control shows it."""
    if isinstance(param.text, Words):
        return str(value) or "all"
    if param.text:
        return _summary(param.name, str(value)) if value else "none"
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, str):
        return param.choices.get(value, f"#{value}")
    return f"{value * 100:g}%" if param.is_share else f"{value:g}"


def _summary(name: str, text: str) -> str:
    if name == "drawing":
        return counted(read_drawing(text).decided, "tile")
    if name == "vaults":
        return ", ".join(vault.name or "no name" for vault in read_vaults(text))
    return counted(len(text.splitlines()), "row")


def _shown_in(recipe: Recipe, name: str) -> str:
    if name not in recipe.params:
        return "–"
    return shown(recipe.params[name], getattr(recipe.settings, name))


def is_slider(param: Param) -> bool:
    return param.is_number and not param.choices and None not in (param.low, param.high)


def setting_key(generator: str, name: str, b: bool) -> str:
    """The key of a setting's control in the panel."""
    return _key(f"{generator}-{name}", b)


def ramp_key(generator: str, name: str) -> str:
    """The key of the control for a setting's value on the last floor."""
    return f"last-{generator}-{name}"


def _key(name: str, b: bool) -> str:
    return f"b-{name}" if b else name


def _seed_row(recipe: Recipe) -> None:
    with st.container(horizontal=True, gap="xsmall", wrap=False, vertical_alignment="center"):
        st.markdown("Seed", width=60, help="A whole number or a word. Each gives another map.")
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
    state.set_recipe(state.recipe(b=b).replace(**{name: value}), b=b)


def _show_exact_size(recipe: Recipe, b: bool) -> None:
    """The boxes have no limits: the browser would keep a number past them from the server."""
    keys = {name: _key(f"exact-{name}", b) for name in _ALWAYS_SHOWN}
    for column, (name, key) in zip(st.columns(2, wrap=False), keys.items(), strict=True):
        value = getattr(recipe.settings, name)
        bound(column.number_input, key, value, partial(_change, name, b))(f"Exact {name}", step=1)
    with st.container(key=_key("notices-size", b)):
        for key in keys.values():
            show_refusal(key)


def _shape(param: Param) -> _Shape:
    if any(len(label) > _LETTERS_IN_HALF_A_ROW for label in param.choices.values()):
        return _Shape.WIDE
    return _Shape.SWITCH if isinstance(param.default, bool) else _Shape.HALF


def _show_main(params: Iterable[Param], recipe: Recipe, b: bool) -> None:
    """Width and height stay side by side: of an odd number, the first takes a whole row."""
    ordered = sorted(params, key=lambda param: (_shape(param), param.name in _ALWAYS_SHOWN))
    shapes = list(map(_shape, ordered))
    whole_rows = shapes.count(_Shape.WIDE) + shapes.count(_Shape.HALF) % 2
    for param in ordered[:whole_rows]:
        _show_param(param, recipe, b)
    _show_params(ordered[whole_rows:], recipe, b)


def _show_params(params: Iterable[Param], recipe: Recipe, b: bool) -> None:
    for shape, alike in groupby(params, _shape):
        columns = 1 if shape is _Shape.WIDE else 2
        with st.grid(
            columns, min_column_width=130, gap=("xsmall", "medium"), vertical_alignment="bottom"
        ):
            for param in alike:
                _show_param(param, recipe, b)


def _show_param(param: Param, recipe: Recipe, b: bool) -> None:
    value = getattr(recipe.settings, param.name)
    key = setting_key(recipe.generator, param.name, b)
    change = partial(_change, param.name, b)
    show_control(param, value, key, change, disabled=not recipe.is_active(param.name))


def show_control(
    param: Param, value: Any, key: str, change: Callable[[Any], None], *, disabled: bool = False
) -> None:
    def changed(new: object) -> None:
        # A slider can hand over 0.30000000000000004.
        change(round(new, 6) if isinstance(new, float) else new)

    is_colour = isinstance(value, str) and not param.choices
    common: dict[str, Any] = {"label": param.label, "help": param.help, "disabled": disabled}
    shown = f"#{value}" if is_colour else value
    control = partial(bound, key=key, value=shown, change=changed)
    if param.choices:
        menu(key=key, value=shown, change=changed, labels=param.choices, **common)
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
