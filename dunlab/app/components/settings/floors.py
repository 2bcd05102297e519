"""Controls for a stack of floors, and cards of them, for the pages that show one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import islice
from typing import Any

import streamlit as st

from dunlab.app import state
from dunlab.app.budget import views
from dunlab.app.budget.worker import steps
from dunlab.app.components.maps.gallery import Card
from dunlab.app.components.navigation import open_compare, open_floor
from dunlab.app.components.settings.controls import ramp_key, show_control, shown
from dunlab.app.components.widgets import fold, icon_button, plain, show_refusal
from dunlab.app.state import action, bound, floors
from dunlab.app.state.values import ON_FLOOR
from dunlab.app.state.vaults import set_vaults, vaults
from dunlab.core.wording import counted
from dunlab.model.floor_choice import MOST_FLOORS, is_on_floor, tidy_floor_choice
from dunlab.model.level import Storey
from dunlab.model.own_pieces import write_pieces
from dunlab.model.settings import Aspect
from dunlab.recipes.floors import descend
from dunlab.recipes.kept import Look
from dunlab.recipes.recipe import Recipe, own_of
from dunlab.recipes.stack import Stack

Floor = tuple[Recipe, Storey]


def laid_out(recipe: Recipe, stack: Stack, count: int) -> tuple[Floor, ...]:
    """The first floors' own recipes. Unlike the levels, these are small enough to keep."""
    tiles, doing = stack.tiles(recipe), "Laying out the floors"
    return views.made(_laid_out, recipe, stack, count, tiles=tiles, doing=doing, steps=count)


@lru_cache(maxsize=32)
def _laid_out(recipe: Recipe, stack: Stack, count: int) -> tuple[Floor, ...]:
    levels = steps(islice(descend(recipe, stack, Aspect.LAYOUT), count))
    return tuple((each.recipe, each.storey) for each in levels if each.recipe and each.storey)


def ramped_values(floor: Floor) -> list[str]:
    """The floor's value for each setting that changes on the way down, with its label."""
    own, storey = floor
    params, values = own.params, own.values
    return [f"{params[n].label}:\xa0{shown(params[n], values[n])}" for n, _ in storey.stack.to]


def floor_card(floor: Floor, note: str, title: str = "") -> Card:
    own, storey = floor
    return Card(
        [own],
        title or f"Floor {storey.number}",
        note,
        on_open=partial(open_floor, storey.recipe, storey.stack, storey.number),
        look=Look.of(storey.recipe, storey.stack, storey.number),
    )


def show_count(stack: Stack) -> None:
    bound(st.selectbox, "floor-count", stack.count, floors.set_count)(
        "How many floors",
        range(1, MOST_FLOORS + 1),
        format_func=lambda count: counted(count, "floor"),
        label_visibility="collapsed",
        width=118,
    )


def show_ramp_menu(stack: Stack) -> None:
    def choose(names: list[str]) -> None:
        values = state.recipe().values | dict(floors.needed_stack().to)
        floors.set_ramp({name: values[name] for name in names if name in values})

    recipe, ramped = state.recipe(), [name for name, _ in stack.to]
    params = recipe.params
    bound(st.multiselect, f"ramp-{recipe.generator}", ramped, choose)(
        "Settings that change on the way down",
        [
            name
            for name in params
            if name in ramped or (recipe.is_active(name) and not params[name].text)
        ],
        format_func=lambda name: params[name].label,
        placeholder="What changes on the way down?",
        label_visibility="collapsed",
    )


def show_ramp(stack: Stack) -> None:
    """The panel has the first floor's settings, and these are the last one's."""

    def change(name: str, value: object) -> None:
        checked = state.recipe().replace(**{name: value}).values[name]
        floors.set_ramp({**dict(floors.needed_stack().to), name: checked})

    recipe = state.recipe()
    with st.grid(4, min_column_width=150, gap=("xsmall", "medium"), vertical_alignment="bottom"):
        for name, last in stack.to:
            param = replace(recipe.params[name], label=f"{recipe.params[name].label}, last floor")
            show_control(param, last, ramp_key(recipe.generator, name), partial(change, name))


def fold_belongings() -> None:
    """A fold that says which floors have the drawing, each vault and each piece, if any."""
    if not (belongings := list(_belongings(state.recipe()))):
        return
    if not (folded := fold("What belongs to which floors", "belongings", ":material/stairs:")).open:
        return
    with folded:
        st.caption("Such as `first`, `last`, `2, 4` or `3..last`. Leave it empty for every floor.")
        with st.grid(4, min_column_width=140):
            for key, label, choice, change in belongings:
                with st.container():
                    bound(st.text_input, key, choice, change)(
                        plain(label), placeholder="every floor", autocomplete="off"
                    )
                    show_refusal(key)


def _belongings(recipe: Recipe) -> Iterator[tuple[str, str, str, Callable[[str], None]]]:
    """For each thing of the designer's: a widget's key, a label, its floors, and their setter."""
    values = recipe.values
    if values["drawing"]:
        yield "floors-of-drawing", "The drawing", str(values["drawing_floors"]), _place_drawing
    for place, vault in enumerate(vaults()):
        label = vault.name or f"Vault {place + 1}"
        yield f"floors-of-vaults-{place}", label, vault.floors, partial(_place_vault, place)
    for place, piece in enumerate(own_of(recipe)):
        yield f"floors-of-pieces-{place}", piece.name, piece.floors, partial(_place_piece, place)


def _place_drawing(typed: str) -> None:
    state.set_recipe(state.recipe().replace(drawing_floors=tidy_floor_choice("Floors", typed)))


def _place_vault(place: int, typed: str) -> None:
    set_vaults(_placed(vaults(), place, typed))


def _place_piece(place: int, typed: str) -> None:
    pieces = _placed(own_of(state.recipe()), place, typed)
    state.set_recipe(state.recipe().replace(pieces=write_pieces(pieces)))


def _placed(listed: Sequence[Any], place: int, typed: str) -> list[Any]:
    choice = tidy_floor_choice("Floors", typed)
    return [replace(each, floors=choice) if at == place else each for at, each in enumerate(listed)]


def show_floor_bar(storey: Storey) -> None:
    """Under the playground's map, while that is one floor of several."""

    def move(by: int) -> None:
        ON_FLOOR.set(min(max(floors.on_floor() + by, 1), floors.needed_stack().count))

    number, count = storey.number, storey.stack.count
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center", key="floor-bar"):
        icon_button("Floor above", "arrow_upward", action(move, -1), disabled=number == 1)
        icon_button("Floor below", "arrow_downward", action(move, 1), disabled=number == count)
        st.markdown(
            f"**Floor {number} of {count}**",
            width="content",
            help="The settings here are the first floor's. The others follow from them.",
        )
        st.button("All floors", on_click=action(open_compare, "floors"))
        icon_button("Back to one level, with no floors", "close", action(floors.set_stack, None))


def show_drawings_floors(storey: Storey) -> None:
    """Says which floors a stroke on this one will change, and offers the other choice."""
    number, count = storey.number, storey.stack.count
    choice = str(storey.recipe.values["drawing_floors"])
    offers = {"This floor only": str(number), "Every floor": ""}
    if not is_on_floor(choice, number, count):
        said = f"The drawing's floors are “{choice}”, so this one is made without it."
    elif choice == str(number):
        said = "What you draw is on this floor only."
    else:
        which = f"floors “{choice}”" if choice else f"all {counted(count, 'floor')}"
        said = f"What you draw here is on {which}."
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        st.info(plain(said), icon=":material/stairs:")
        for label, offer in offers.items():
            if offer != choice:
                st.button(label, on_click=action(_place_drawing, offer))
