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
    """A ramp that the generator lacks or ignores is left out, but stays in the link."""
    first = recipe()
    if not (whole := read_stack(first, session().fields, Notices())[0]):
        return None

    def has_effect(name: str) -> bool:
        return any(whole.floor(first, n).is_active(name) for n in range(1, whole.count + 1))

    return Stack(whole.count, tuple(each for each in whole.to if has_effect(each[0])))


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
