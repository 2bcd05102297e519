"""Values beside the recipe that travel in the link: the page, the seeds, a survey's settings.

Declare one at the top of a page's module, named `page.something`:

    COUNT = Linked("survey.seeds", 1000, whole_number(1, 10_000))
    st.number_input("Seeds", 1, 10_000, **widgets.bound_to(COUNT))
    COUNT.value
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from dunlab.app.state import session
from dunlab.core.errors import DunlabError, either, quoted
from dunlab.core.seeds import Seed, format_seeds, parse_seeds

_Value = TypeVar("_Value")

DECLARED: dict[str, "Linked[Any]"] = {}


@dataclass(frozen=True)
class Linked(Generic[_Value]):
    """`parse` raises `DunlabError` for bad text, which a link's reader then gets as a notice."""

    name: str
    default: _Value
    parse: Callable[[str], _Value]
    spell: Callable[[_Value], str] = str

    def __post_init__(self) -> None:
        DECLARED[self.name] = self

    @property
    def value(self) -> _Value:
        text = session().fields.get(self.name)
        return self.default if text is None else self.parse(text)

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
    def parse(text: str) -> int:
        digits = text.removeprefix("-")
        if not (digits.isdecimal() and len(digits) < 20 and low <= int(text) <= high):
            raise DunlabError(
                f"It must be a whole number from {low:,} to {high:,}, not {quoted(text)}."
            )
        return int(text)

    return parse


def short_text(longest: int) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if len(text) > longest:
            raise DunlabError(f"It has {len(text):,} characters, and the most is {longest:,}.")
        return text

    return parse


MOST_COMPARED = 24


def compared_seeds(text: str) -> tuple[Seed, ...]:
    return tuple(dict.fromkeys(parse_seeds(text, MOST_COMPARED)))


# Each page's module has a `show()`, and is imported only when it or one of its values is needed.
PAGE_MODULES = {
    "playground": "dunlab.app.pages.playground",
    "compare": "dunlab.app.pages.compare",
    "survey": "dunlab.app.pages.survey.page",
    "import": "dunlab.app.pages.import_page",
}

PAGE = Linked("page", "playground", one_of(PAGE_MODULES))
RULES = Linked("rules", "", short_text(2000))  # as typed; the Survey page says what is wrong
SEEDS: Linked[tuple[Seed, ...]] = Linked("seeds", (), compared_seeds, format_seeds)
PINS: Linked[tuple[Seed, ...]] = Linked("pins", (), compared_seeds, format_seeds)
