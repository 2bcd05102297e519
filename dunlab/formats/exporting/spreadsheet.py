"""Tables as CSV that a spreadsheet opens safely."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from dunlab.model.own_pieces import FIELDS, OwnPiece

if TYPE_CHECKING:
    from pandas import DataFrame

# A formula may also start after a semicolon, which is where spreadsheets in many countries split.
_FORMULA = re.compile(r"(^|;)(?![+-]?[0-9]+(?:\.[0-9]+)?%?$)(?=[\s\"]*[=+@-])")


def table_csv(frame: "DataFrame") -> bytes:
    """The columns, without the index. Text that would run as a formula gets a leading `'`."""
    safe = frame.rename(columns=_as_text)
    for name in safe.select_dtypes(exclude=["number", "bool"]):
        safe[name] = safe[name].astype(object).map(_as_text)
    text = safe.to_csv(index=False, lineterminator="\n")
    # Excel needs the byte-order mark to read accents; plain tables are spared it.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def pieces_csv(own: Iterable[OwnPiece]) -> bytes:
    """A column for every field, in which a blank stands for the default."""
    import pandas as pd  # It is slow to import.

    # Without its `#`, a spreadsheet would take a colour such as 001e05 for a number.
    rows = [each.row | {"colour": f"#{each.colour}"} for each in own]
    return table_csv(pd.DataFrame(rows, columns=list(FIELDS), dtype=object).fillna("").astype(str))


def _as_text(cell: object) -> object:
    return _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell
