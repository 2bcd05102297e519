"""What dunlab says when input is wrong, or when a setting asks for more than a map can give."""

import difflib
from collections.abc import Iterable
from enum import Enum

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
    ROOMS = "Fewer rooms than asked"
    DEAD_ENDS = "Dead ends that could not be braided"
    DRAWING = "The drawing cannot be met"
    VAULTS = "Fewer vaults than asked"


def quoted(value: object) -> str:
    """Show someone's input in a message, on one line and cut to a readable length."""
    try:
        text = str(value)
    except ValueError:  # Python refuses to spell out huge integers.
        return "a number that long"
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…")


def suggestion(typed: str, names: Iterable[str]) -> str:
    """A sentence, with a leading space, that offers the nearest name. Empty if none is near."""
    nearest = difflib.get_close_matches(typed[:_LONGEST_QUOTE].lower(), list(names), n=1)
    return f" Did you mean {nearest[0]}?" if nearest else ""


def either(names: Iterable[str]) -> str:
    """Join names as `a, b or c`."""
    *first, last = names
    return f"{', '.join(first)} or {last}" if first else last
