"""A value beside the recipe that travels in the link: the page, the seeds, a survey's settings.

Declare one with a line in `values`, named `page.something`:

    COUNT = Linked("compare.count", 6, whole_number(1, 24))
    bound_to(st.number_input, COUNT)("Seeds", 1, 24)
    COUNT.value
"""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from dunlab.app.state.visit import session
from dunlab.core import errors
from dunlab.core.errors import DunlabError, either, quoted

_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Linked(Generic[_Value]):
    """`parse` raises `DunlabError` for bad text, which a link's reader then gets as a notice."""

    name: str
    default: _Value
    parse: Callable[[str], _Value]
    spell: Callable[[_Value], str] = str
    is_view: bool = False  # It says where the visitor is looking, so undo leaves it alone.

    @property
    def value(self) -> _Value:
        if (text := session().fields.get(self.name)) is not None:
            with suppress(DunlabError):  # It names something that has gone with a plug-in.
                return self.parse(text)
        return self.default

    def set(self, value: _Value) -> None:
        """Raises `DunlabError` for a value that a link could not hold."""
        if value == self.default:
            session().fields.pop(self.name, None)
        else:
            self.parse(self.spell(value))
            session().fields[self.name] = self.spell(value)


def one_of(choices: Collection[str]) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text.lower() not in choices:
            raise DunlabError(f"It must be {either(filter(None, choices))}, not {quoted(text)}.")
        return text.lower()

    return parse


def whole_number(low: int, high: int) -> Callable[[str], int]:
    return partial(errors.whole_number, "It", low=low, high=high)


def short_text(longest: int) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if len(text) > longest:
            raise DunlabError(f"It has {len(text):,} characters, and the most is {longest:,}.")
        return text

    return parse
