"""All that one visitor has chosen. Widgets only mirror it, so hiding one loses nothing."""

from collections import deque
from dataclasses import dataclass, field, replace

import streamlit as st

from dunlab.recipes.presets import PRESETS
from dunlab.recipes.recipe import Recipe

_UNDO_STEPS = 100


@dataclass(frozen=True)
class Snapshot:
    """What undo restores."""

    recipe: Recipe
    other: Recipe | None
    fields: dict[str, str]


@dataclass
class Session:
    recipe: Recipe  # settings A, and the playground's seed
    other: Recipe | None = None  # settings B, once they are asked for
    fields: dict[str, str] = field(default_factory=dict)  # the text of each `Linked` value
    notices: list[str] = field(default_factory=list)  # about the link that was opened
    large_work_allowed: bool = False
    # The last settings for each side (is it B?) and generator.
    shelf: dict[tuple[bool, str], Recipe] = field(default_factory=dict)
    past: deque[Snapshot] = field(default_factory=lambda: deque(maxlen=_UNDO_STEPS))
    future: list[Snapshot] = field(default_factory=list)


def first_recipe() -> Recipe:
    return next(iter(PRESETS.values())).recipe


def session() -> Session:
    if "session" not in st.session_state:
        st.session_state["session"] = Session(first_recipe())
    found: Session = st.session_state["session"]
    return found


def recipe(*, b: bool = False) -> Recipe:
    """Settings A, or settings B, which start as a copy of A. Both have the playground's seed."""
    now = session()
    if not b:
        return now.recipe
    now.other = replace(now.other or now.recipe, seed=now.recipe.seed)
    return now.other


def set_recipe(new: Recipe, *, b: bool = False) -> None:
    """Change settings A or B, as a step that can be undone."""
    now, old = session(), recipe(b=b)
    if new == old:
        return
    checkpoint()
    now.shelf[b, old.generator] = old
    if b:
        now.other = new
    else:
        now.recipe = new


def swap_sides() -> None:
    a, b = recipe(), recipe(b=True)
    checkpoint()
    session().recipe, session().other = b, a


def switch_generator(generator: str, *, b: bool = False) -> None:
    """Go back to where that generator was left, or else to its first preset. The seed stays."""
    starts = (preset.recipe for preset in PRESETS.values() if preset.recipe.generator == generator)
    start = session().shelf.get((b, generator)) or next(starts, Recipe.of(generator))
    set_recipe(start.replace(seed=recipe().seed), b=b)


def checkpoint() -> None:
    """Call before a change that undo should take back."""
    now = session()
    now.past.append(_snapshot(now))
    now.future.clear()


def undo() -> None:
    now = session()
    if now.past:
        now.future.append(_snapshot(now))
        _restore(now, now.past.pop())


def redo() -> None:
    now = session()
    if now.future:
        now.past.append(_snapshot(now))
        _restore(now, now.future.pop())


# Undo covers the seeds in Compare, as a reroll can lose a good one, but never turns the page.
_UNDONE_FIELDS = ("seeds", "pins")


def _snapshot(now: Session) -> Snapshot:
    kept = {name: now.fields[name] for name in _UNDONE_FIELDS if name in now.fields}
    return Snapshot(now.recipe, now.other, kept)


def _restore(now: Session, snapshot: Snapshot) -> None:
    now.shelf[False, now.recipe.generator] = now.recipe
    now.recipe, now.other = snapshot.recipe, snapshot.other
    now.fields.update(snapshot.fields)
