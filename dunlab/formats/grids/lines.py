"""The rows of a grid among the lines of a file that someone typed or saved."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import islice, pairwise

from dunlab.core.errors import DunlabError, quoted
from dunlab.core.grid import LARGEST_SIDE
from dunlab.formats.importing.raw_map import WHOLE_FILE, one_point_a_tile
from dunlab.formats.importing.reading import Limits, so_were

WORD = re.compile(r"([^\W\d_])(?!\1)[^\W\d_]")  # Two letters that differ: "xx" is a wall.
_MOST_LINES = 4 * LARGEST_SIDE  # Room for blank lines and titles.
_LONGEST_LINE = 32 * LARGEST_SIDE  # Room for CSV whose cells are words or long decimals.
SIZE_LINE = re.compile(r"\s*+([0-9]{1,4})(?:[\s,;x×]++([0-9]{1,4})[\s,;]*+|\s*+)")
_BRACKETED = re.compile(r"[\[{(]([^\[\]{}()]*+)[\]})]")
_THREE_CELLS = re.compile(r"(?:[\s,;]*+[^\s,;]++){3}")
_QUOTED_LINE = re.compile(r'^".*"$', re.MULTILINE)
# A string, which is kept, or a comment. A # starts one only after a row, as it is also a wall.
_COMMENT = re.compile(r"""("[^"\n]*+"|'[^'\n]*+')|([\]}),]) ++#.*|//.*""")

Lines = dict[int, str]  # by line number


def numbered_lines(text: str, limits: Limits) -> Lines:
    """Every line, but for the gaps of a file that is double-spaced."""
    if text.count("\n") > _MOST_LINES:
        raise DunlabError(f"The file has over {_MOST_LINES:,} lines. {limits.largest_map}")
    lines = dict(enumerate(one_point_a_tile(text).split("\n"), 1))
    for number, line in lines.items():
        if len(line) > _LONGEST_LINE:
            raise too_long(number, limits)
    filled = [number for number, line in lines.items() if line]
    is_spaced = len(filled) > 2 and not any(lines.get(number + 1) for number in filled)
    return {number: lines[number] for number in filled} if is_spaced else lines


def array_in(text: str, remarks: list[str]) -> str | None:
    """The rows of an array that was pasted from code or printed, if the text is mostly that."""
    if not re.search(r"[\[{(]", text):
        return None
    # A spreadsheet that saves code as CSV puts the brackets inside its quotes.
    if 2 * len(_QUOTED_LINE.findall(text)) > text.strip().count("\n"):
        text = text.replace('"', "")
    text = _COMMENT.sub(lambda found: found[1] or found[2] or "", text)
    found = islice(_BRACKETED.finditer(text), _MOST_LINES + 2)
    rows = [each for each in found if _THREE_CELLS.match(each[1])]
    if not rows or 2 * sum(_ink(row[1]) for row in rows) <= _ink(text):
        return None
    gaps = "".join(text[one.end() : other.start()] for one, other in pairwise(rows))
    if _ink(re.sub("[,;]", "", gaps)) or re.search(r"\d,? \.\.\.", text):
        raise DunlabError(
            "The array is not one whole plane: it has a third dimension, a broken row, or '...' "
            "in place of some cells. Save the map as CSV."
        )
    if re.search(r"\w", text[: rows[0].start()] + text[rows[-1].end() :]):
        remarks.append("What stands before and after the array's rows was not taken for map.")
    cells = [re.sub(r"'(\w+|.)'", r'"\1"', row[1]) for row in rows]
    # A long row may be printed over several lines. A flat array has a row on each line.
    return "\n".join(" ".join(row.split()) for row in cells) if cells[1:] else cells[0]


def _ink(text: str) -> int:
    return len(text) - sum(map(text.count, " \t\n"))


def gives_size(line: str, width: int) -> bool:
    """Whether the line is one such as `11 6`, which a program puts before its rows."""
    if not (size := SIZE_LINE.fullmatch(line)):
        return False
    return width > 2 and str(width) in size.groups() if size[2] else width > 4


def too_long(number: int, limits: Limits) -> DunlabError:
    return DunlabError(f"Line {number} is too long. {limits.largest_map}")


def usual(lengths: Iterable[int]) -> int:
    """The commonest length. Of equally common ones, the longest."""
    counts = Counter(lengths)
    return max(counts, key=lambda length: (counts[length], length), default=0)


def inside(numbers: list[int], is_caption: Callable[[int], bool]) -> range:
    """The lines from the first of these that is no title or note to the last."""
    first = next((number for number in numbers if not is_caption(number)), 0)
    return range(first, next((n for n in reversed(numbers) if not is_caption(n)), -1) + 1)


def remarks_on(lines: Lines, span: range, widths: Mapping[int, int]) -> tuple[str, ...]:
    """A remark on each way in which the rows, which have these `widths`, differ from the lines."""
    remarks = []
    if left := [n for n, line in lines.items() if n not in span and line.strip()]:
        remarks.append(
            f"Line {left[0]} ({quoted(lines[left[0]].strip())}) was not taken for map."
            f"{so_were(len(left) - 1)} The layer {WHOLE_FILE!r} leaves out none."
        )
    if blank := [n for n in lines if n in span and n not in widths]:
        remarks.append(f"Line {blank[0]} is blank, and was left out.{so_were(len(blank) - 1)}")
    width = usual(widths.values())
    if uneven := [number for number in widths if widths[number] != width]:
        remarks.append(f"Rows differ in length, first at line {uneven[0]}. Short ones end empty.")
    return tuple(remarks)
