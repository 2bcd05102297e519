"""Breaks the lines of a port that are too long to read."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from itertools import groupby

LINE_LENGTH = 100
_TAB = 4
# A line may break after a comma or an opening bracket, or before an operator. The earlier in this
# list, the better the place.
_OPERATORS = ("if ?", "else :", "or ||", "and &&", "== != === !== < > <= >=", "| & ^", "+ -", "* /")
_LAST_RESORT = 100  # It is added to the depth of a place after `=` or inside an index.
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[^\s"()\[\]{},]+|.')


def wrapped(lines: Iterable[str], comment: str, continuation: str, room: int) -> Iterator[str]:
    """`continuation` ends a line that is broken outside all brackets."""
    starts = re.compile(rf"\t*(?:{re.escape(comment)}| \*) (?!@|-)|$^")

    def paragraph_of(line: str) -> str:
        """Prose is filled anew, and diagrams, which have runs of spaces or signs, are left."""
        if not (found := starts.match(line)):
            return ""
        text = line[found.end() :]
        is_words = re.match(r"\*?[\w`(.][^ ]* ?(?:[^ ]+ ?)*$", text)
        return found[0] if is_words and not re.match("(. ){2}", text) else ""

    for lead, group in groupby(lines, paragraph_of):
        same = list(group)
        if lead and any(_length(line) > room for line in same):
            prose = " ".join(line.removeprefix(lead) for line in same)
            filled = textwrap.wrap(prose, room - _length(lead), break_long_words=False)
            yield from (lead + line for line in filled)
        else:
            for line in same:
                is_comment = line.lstrip().startswith(comment)
                yield from [line] if is_comment else _broken(line, continuation, room)


def _length(line: str) -> int:
    return len(line.expandtabs(_TAB))


def _broken(line: str, continuation: str, room: int) -> Iterator[str]:
    indent = line[: len(line) - len(line.lstrip("\t"))]
    hanging, depth = indent + (" *   " if line.lstrip("\t").startswith(" *") else "\t\t"), 0
    has_list, is_last_resort = bool(re.search(r"[ (]\[", line)), False
    while _length(line) > room and (places := list(_places(line, depth, room))):
        # A place far to the left would leave too much for the next line.
        (badness, rank), end, depth = min(
            places, key=lambda each: (len(line[: each[1]].strip()) < 20, each[0], -each[1])
        )
        # Godot 3 needs the continuation in an index, where the rest of the line may also lie. In a
        # list, it reads on to the next line by itself only after a comma or a bracket.
        is_last_resort |= badness >= _LAST_RESORT
        is_open = depth > 0 and not (has_list and 0 < rank <= len(_OPERATORS))
        yield line[:end].rstrip() + ("" if is_open and not is_last_resort else continuation)
        line = hanging + line[end:].lstrip()
    yield line


def _places(line: str, depth: int, room: int) -> Iterator[tuple[tuple[int, int], int, int]]:
    """Each place to break at: how bad it is, its index, and the brackets that are open there."""
    first, index_depth = len(line) - len(line.lstrip("\t *")), 0
    for token in _TOKEN.finditer(line, first):
        sign, before = token[0], line[token.start() - 1]
        if _length(line[: token.start()]) > room - 3:
            return
        depth += (sign in "([{") - (sign in ")]}")
        index_depth += (sign == "[" and (index_depth > 0 or before not in " \t[(")) - (
            sign == "]" and index_depth > 0
        )
        badness = depth + _LAST_RESORT * (index_depth > 0)
        if sign == "=" and first:  # A setting is not indented, and stays on the line of its name.
            yield (depth + _LAST_RESORT, 0), token.end(), depth
        elif sign in (",", ";"):
            yield (badness, 0), token.end(), depth
        elif sign in "([{" and line[token.end() : token.end() + 1] not in ")]}":
            yield (badness, len(_OPERATORS) + 1), token.end(), depth
        for rank, signs in enumerate(_OPERATORS, 1):
            if sign in signs.split() and token.start() > first and before == " ":
                yield (badness, rank), token.start(), depth
