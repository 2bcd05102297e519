"""Which floors a drawing, vault or piece belongs to: `first`, `last`, `1, 4` or `2..last`."""

import numbers
import re

from dunlab.core.errors import DunlabError, quoted
from dunlab.model.settings import Words

MOST_FLOORS = 100
_LONGEST_TEXT = 400
_END = "first|last|[0-9]{1,9}"
_ITEM = re.compile(rf"({_END})(?:\.\.({_END}))?")


def tidy_floor_choice(name: str, given: object) -> str:
    """One spelling for a choice given as text, a number or a list. Every floor is spelt empty."""
    text = _as_text(name, given).lower()
    items = re.sub(r" ?(\.\.\.?|…) ?", "..", " ".join(text.replace(",", " ").split())).split()
    if items == ["all"]:
        return ""
    tidied = [_tidy_item(name, item) for item in items]
    return _as_text(name, ", ".join(dict.fromkeys(tidied)))


FLOOR_CHOICE = Words("floors such as last, 2..4 or 1,3", tidy_floor_choice)


def is_floor_item(text: str) -> bool:
    """Whether the text reads as more of a list of floors."""
    return re.match(rf"({_END})\b", text) is not None


def is_on_floor(choice: str, number: int, count: int) -> bool:
    """Whether a tidy choice takes in that floor of `count`. Floors are counted from 1."""
    if choice.strip() in ("", "all"):
        return True
    for item in choice.split(","):
        ends = item.split("..")
        if _number(ends[0], count) <= number <= _number(ends[len(ends) - 1], count):
            return True
    return False


def _as_text(name: str, given: object) -> str:
    is_list = isinstance(given, list | tuple | range)
    items = list(given[:_LONGEST_TEXT]) if is_list else [given]  # type: ignore[index]
    for item in items:
        is_number = isinstance(item, numbers.Integral) and abs(int(item)) < 10**9
        if not (isinstance(item, str) or is_number):
            raise _refusal(name, item)
    if len(text := ",".join(map(str, items))) > _LONGEST_TEXT:
        raise DunlabError(f"{name} can have at most {_LONGEST_TEXT} characters. Use a range.")
    return text


def _tidy_item(name: str, item: str) -> str:
    if not (found := _ITEM.fullmatch(item)):
        raise _refusal(name, item)
    ends = [str(int(end)) if end.isdigit() else end for end in found.groups() if end]
    if not 1 <= _number(ends[0], MOST_FLOORS) <= _number(ends[-1], MOST_FLOORS) <= MOST_FLOORS:
        raise _refusal(name, item)
    return "..".join(ends)


def _number(end: str, count: int) -> int:
    word = end.strip()
    return 1 if word == "first" else count if word == "last" else int(word)


def _refusal(name: str, given: object) -> DunlabError:
    return DunlabError(
        f"{name} must be first, last, a number from 1 to {MOST_FLOORS}, a range such as 2..last, "
        f"or a list of those, not {quoted(given)}."
    )
