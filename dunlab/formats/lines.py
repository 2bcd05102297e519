"""The rows of a grid among the lines of a file that someone typed or saved."""

import re
from collections import Counter
from collections.abc import Iterable

from dunlab.core.errors import DunlabError, quoted
from dunlab.core.grid import LARGEST_SIDE
from dunlab.formats.reading import Limits, so_were

WORD = re.compile(r"[^\W\d_]{2}")
_MOST_LINES = 4 * LARGEST_SIDE  # Room for blank lines and titles.
_LONGEST_LINE = 32 * LARGEST_SIDE  # Room for CSV whose cells are words or long decimals.

Lines = dict[int, str]  # by line number


def filled_lines(text: str, limits: Limits) -> Lines:
    """The lines that are not blank."""
    if text.count("\n") > _MOST_LINES:
        raise DunlabError(f"The file has over {_MOST_LINES:,} lines. {limits.largest_map}")
    lines = {number: line for number, line in enumerate(text.split("\n"), 1) if line.strip()}
    for number, line in lines.items():
        if len(line) > _LONGEST_LINE:
            raise too_long(number, limits)
    return lines


def too_long(number: int, limits: Limits) -> DunlabError:
    return DunlabError(f"Line {number} is too long. {limits.largest_map}")


def usual(lengths: Iterable[int]) -> int:
    """The commonest length. Of equally common ones, the longest."""
    counts = Counter(lengths)
    return max(counts, key=lambda length: (counts[length], length), default=0)


def passed_over(captions: Lines) -> list[str]:
    """A remark on the titles and notes that were left out, if any were."""
    if not captions:
        return []
    first = min(captions)
    more = so_were(len(captions) - 1)
    return [f"Line {first} ({quoted(captions[first].strip())}) was not taken for map.{more}"]


def ragged(number: int, length: int, width: int) -> DunlabError:
    return DunlabError(
        f"Line {number} is {length:,} wide, but the map is {width:,} tiles wide. "
        "Make every row the same length."
    )
