"""Tables of stats as CSV that a spreadsheet opens safely."""

import re
from typing import TYPE_CHECKING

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


def _as_text(cell: object) -> object:
    return _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell
