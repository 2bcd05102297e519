"""What dunlab says when input is wrong, or when a setting asks for more than a map can give."""

import difflib
import numbers
import re
from collections.abc import Iterable
from enum import Enum
from typing import Any, cast

_LONGEST_QUOTE = 40


class DunlabError(ValueError):
    """Bad input. The message is meant for the person who gave it."""


class Shortfall(Enum):
    """The kinds of warning, so that a survey can count them whatever their figures."""

    NO_FLOOR = "No floor at all"
    NO_EXIT = "No room for an exit"
    DENSITY = "Fewer obstacles than asked"
    FILL = "Less floor than asked"
    STILL_IN_PIECES = "No try came out in one piece"
    EXAMPLE = "Departs from the example"
    LOCKS = "Fewer locks than asked"
    PIECES = "Fewer pieces than asked"
    PLAN = "Part of the plan is left out"
    ROOMS = "Fewer rooms than asked"
    DEAD_ENDS = "Dead ends that could not be braided"
    DRAWING = "The drawing cannot be met"
    VAULTS = "Fewer vaults than asked"
    SURFACES = "A surface misses its share"
    TOO_NARROW = "Too narrow for the player"


def quoted(value: object) -> str:
    """Show someone's input in a message, on one line and cut to a readable length."""
    try:
        text = str(value)
    except ValueError:  # Python refuses to spell out huge integers.
        return "a number that long"
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…")


def whole_number(name: str, given: object, low: int, high: int) -> int:
    """A whole number within the limits, or text that spells one, as an `int`."""
    typed = isinstance(given, str) and re.fullmatch("-?[0-9]{1,18}", given.strip())
    if typed or (isinstance(given, numbers.Integral) and not isinstance(given, bool)):
        number = int(cast(int | str, given))
        if low <= number <= high:
            return number
    raise DunlabError(
        f"{name} must be a whole number from {low:,} to {high:,}, not {quoted(given)}."
    )


def one_or_many(given: object) -> list[Any]:
    """The items of an argument that may be one value, such as a name, or several."""
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def suggestion(typed: str, names: Iterable[str]) -> str:
    """A sentence, with a leading space, that offers the nearest name. Empty if none is near."""
    nearest = difflib.get_close_matches(typed[:_LONGEST_QUOTE].lower(), list(names), n=1)
    return f" Did you mean {nearest[0]}?" if nearest else ""


def either(names: Iterable[str]) -> str:
    """Join names as `a, b or c`."""
    *first, last = names
    return f"{', '.join(first)} or {last}" if first else last
