"""Compare's view of the looks that the visitor keeps, or of those in someone's link."""

import zlib
from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from dunlab.app import budget, state
from dunlab.app.components.frame import keeping
from dunlab.app.components.maps.gallery import Button, Card, show_gallery
from dunlab.app.components.navigation import open_kept, open_look, open_seeds, take_look
from dunlab.app.components.settings.floors import laid_out
from dunlab.app.components.stats import tables
from dunlab.app.components.stats.inspector import fold_export, levels_to_export
from dunlab.app.components.widgets import errors_shown, plain
from dunlab.app.state import action, kept
from dunlab.app.state.values import SORT
from dunlab.core.errors import DunlabError
from dunlab.core.seeds import step_seed
from dunlab.core.wording import counted
from dunlab.model.level import Level, Storey
from dunlab.recipes.kept import Look
from dunlab.recipes.links import read_link
from dunlab.recipes.recipe import Recipe

_OTHER_SEEDS = 6
_UNSTORED = (
    '<p class="unstored">This browser is not storing your looks, so they will go when the page '
    "closes. Copy the link to keep them.</p>"
)


def show(show_modes: Callable[[], None]) -> None:
    is_sent, toolbar = bool(kept.sent()), st.container(horizontal=True, gap="xsmall")
    st.html(_UNSTORED)
    with st.container(key="notices-kept"):
        if is_sent:
            _show_offer()
        elif not kept.fits_a_link(kept.looks()):
            st.warning("These looks are too large for one link. Send them as a page or a zip.")
        looks = [look for look in kept.on_screen() if _is_readable(look, is_sent)]
    with toolbar:
        show_modes()
        if looks:
            st.space("stretch")
            keeping.offer_files(looks)
            keeping.offer_page(looks, "kept-page", type="primary")
    if not looks:
        st.info("Press **☆ Keep** under any map. The looks that you keep stand here side by side.")
        return
    with st.container(key="kept"), errors_shown():
        budget.check(*keeping.work_of(looks), drawn=True)
        _show_looks(looks, is_sent)


def _show_looks(looks: Sequence[Look], is_sent: bool) -> None:
    rows, names = [[_pictured(look)] for look in looks], [look.name for look in looks]
    order = tables.order_of(rows, {"name": names})
    looks = [looks[place] for place in order]
    show_gallery([_card(look, is_sent, looks) for look in looks], key="gallery")
    heading = {"name": [look.name for look in looks]}
    tables.show_tables([rows[place] for place in order], heading)
    fold_export("Export for an engine", "export-all", lambda: _all_levels(looks))


def _all_levels(looks: Sequence[Look]) -> list[Level]:
    maps: list[tuple[Recipe, Storey | None]] = []
    for recipe, _, stack, _ in (read_link(look.link) for look in looks):
        maps += laid_out(recipe, stack, stack.count) if stack else [(recipe, None)]
    return levels_to_export(maps)


def _show_offer() -> None:
    def keep_all() -> None:
        for look in kept.sent():
            kept.keep(look)

    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center", key="offer"):
        count = counted(len(kept.sent()), "look")
        st.markdown(f"**This link has {count}.** Only those that you keep join your own.")
        st.button("☆ Keep them all", "keep-all", on_click=action(keep_all))
        if own := len(kept.looks()):
            st.button(f"See my own {own}", "see-own", on_click=action(open_kept))


def _is_readable(look: Look, is_sent: bool) -> bool:
    """A look that cannot be read, perhaps for want of a plug-in, gets a notice and is not lost."""
    try:
        read_link(look.link)
    except DunlabError as error:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.warning(plain(f"“{look.name}” cannot be shown here. {error}"))
            if not is_sent:
                st.button("Remove", f"remove-{_key(look)}", on_click=action(kept.remove, look))
        return False
    return True


def _pictured(look: Look) -> Recipe:
    """The recipe of the floor that was on screen when it was kept, or of its lone level."""
    recipe, _, stack, on_floor = read_link(look.link)
    return laid_out(recipe, stack, on_floor)[-1][0] if stack and on_floor else recipe


def _key(look: Look) -> str:
    return f"{zlib.crc32(look.link.encode()):x}"


def _card(look: Look, is_sent: bool, shown: Sequence[Look]) -> Card:
    recipe, _, stack, on_floor = read_link(look.link)
    facts = [recipe.record.label, f"seed {recipe.seed}"]
    if stack:
        facts.append(f"floor {on_floor} of {stack.count}" if on_floor else f"{stack.count} floors")

    def button(label: str, hint: str, act: Callable[[], None], is_on: bool | None = None) -> Button:
        return Button(label, f"{look.name}: {hint}", hint, act, is_on)

    def side(letter: str) -> Button:
        is_b = letter == "B"
        is_set = not is_b or state.session().b is not None
        is_on = is_set and state.recipe(b=is_b).settings == recipe.settings
        return button(letter, f"Make it settings {letter}", partial(_make, look, is_b), is_on)

    buttons = [button("Seeds", "Show it on other seeds", partial(_show_seeds, look))]
    buttons += [side("A"), side("B")]
    if not is_sent:
        buttons += [
            button("←", "Move it earlier", partial(_move, look, -1, shown)),
            button("→", "Move it later", partial(_move, look, 1, shown)),
            button("Remove", "Remove it", partial(_remove, look)),
        ]
    return Card(
        [_pictured(look)],
        look.name,
        " · ".join(facts),
        on_open=partial(open_look, look),
        look=look,
        key=_key(look),
        buttons=buttons,
        on_rename=None if is_sent else partial(kept.rename, look),
    )


def _make(look: Look, is_b: bool) -> None:
    take_look(look, b=is_b)
    state.announce(f"“{look.name}” is now settings {'AB'[is_b]}. “A against B” compares the two.")


def _show_seeds(look: Look) -> None:
    take_look(look)
    first = state.recipe().seed
    open_seeds([first, *(step_seed(first, by) for by in range(1, _OTHER_SEEDS))])


def _move(look: Look, by: int, shown: Sequence[Look]) -> None:
    """While the table sorts them, a move starts from the order that is on screen."""
    if SORT.value:
        kept.arrange(shown)
        SORT.set("")
    order = kept.looks()
    if (found := kept.find(look)) and 0 <= (place := order.index(found) + by) < len(order):
        order.remove(found)
        kept.arrange([*order[:place], found, *order[place:]])


def _remove(look: Look) -> None:
    kept.remove(look)
    state.announce(f"“{look.name}” was removed. Undo brings it back.")
