"""The stack of floors that goes with settings A."""

from collections.abc import Mapping

from dunlab.app.state.recipes import recipe
from dunlab.app.state.values import FLOORS, ON_FLOOR, RAMP
from dunlab.app.state.visit import session
from dunlab.model.settings import Value
from dunlab.recipes.links import Notices, read_stack
from dunlab.recipes.stack import Stack, write_ramp

_FIRST_COUNT = 5


def stack() -> Stack | None:
    """A ramp of a setting that this generator lacks is left out, and stays in the link."""
    return read_stack(recipe(), session().fields, Notices())[0]


def needed_stack() -> Stack:
    """For a view of floors, which starts with a few."""
    if not FLOORS.value:
        FLOORS.set(_FIRST_COUNT)
    return stack() or Stack()


def set_stack(new: Stack | None) -> None:
    set_count(new.count if new else 0)
    set_ramp(dict(new.to) if new else {})


def set_count(count: int) -> None:
    FLOORS.set(count)
    ON_FLOOR.set(on_floor())


def set_ramp(to: Mapping[str, Value]) -> None:
    RAMP.set(write_ramp(to.items()))


def on_floor() -> int:
    """The floor that the playground shows, or 0 for the lone level."""
    return min(ON_FLOOR.value, FLOORS.value)
