"""Reads the rows of a table of pieces, as TOML, JSON or CSV. `own_pieces` checks their values."""

import csv
import io
import json
import re
import tomllib
from collections.abc import Set
from itertools import zip_longest

from dunlab.core.errors import DunlabError, suggestion

_MOST_DOTS = 200  # in a line. tomllib's work grows with the square of a dotted name's length.
# A table from a spreadsheet is known by its header, which has a cell that says "name".
_HEADER = re.compile(r'^(?:.*[,;\t])?[ "]*name[ "]*(?:[,;\t].*)?$', re.IGNORECASE | re.MULTILINE)
_NO_PIECE = re.compile(r"|`+|(grand )?totals?:?", re.IGNORECASE)  # the start of a row with no piece


def rows_in(text: str, fields: Set[str]) -> object:
    """The text has `[[pieces]]` tables in TOML, a list in JSON, or CSV with a header."""
    text = text.removeprefix("\ufeff").strip()
    is_json = re.match(r"\{|\[\s*[{\]]", text)
    is_toml = re.search(r"^\s*(\[\[|pieces\s*=)", text, re.MULTILINE)
    if not (is_json or is_toml) and (rows := _csv_rows(text, fields)) is not None:
        return rows
    if not is_json and any(line.count(".") > _MOST_DOTS for line in text.split("\n")):
        raise DunlabError(f"A line of pieces has at most {_MOST_DOTS} dots.")
    try:
        found = json.loads(text) if is_json else tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause = "It is nested too deeply" if isinstance(error, RecursionError) else error
        raise DunlabError(
            f"pieces is not valid {'JSON' if is_json else 'TOML'}: {str(cause)[:120]}. Write "
            '[[pieces]] above each, and then lines such as name = "goblin". A CSV table needs a '
            'column headed "name".'
        ) from None
    is_wrapped = isinstance(found, dict) and found.keys() <= {"pieces"}
    return found.get("pieces", []) if is_wrapped else found


def _csv_rows(text: str, fields: Set[str]) -> list[dict[str, str]] | None:
    """The rows under the header, which may have a title above it. None if there is no header."""
    text = "\n".join(text.splitlines())
    if not (header := _HEADER.search(text)):
        return None
    table = io.StringIO(text[header.start() :])
    reader = csv.reader(table, delimiter=max(",;\t", key=header[0].count), skipinitialspace=True)
    names, rows = [name.strip() for name in next(reader)], []
    kept = {name for name in names if _may_be_field(name, fields)}
    for cells in reader:
        # dunlab writes an apostrophe before text that a spreadsheet would run as a formula.
        texts = (re.sub(r"(^|;)'(?=[\s\"]*[=+@-])", r"\1", cell.strip()) for cell in cells)
        filled = [(name, cell) for name, cell in zip_longest(names, texts) if cell]
        if len(row := dict(filled)) < len(filled) or not all(row):
            raise DunlabError(
                f"Line {text.count(chr(10), 0, header.start()) + reader.line_num} of pieces has a "
                "cell with no heading of its own. Give its column one, or quote text with commas."
            )
        if not _NO_PIECE.fullmatch(next(iter(row.values()), "")):
            rows.append({name: cell for name, cell in row.items() if name in kept})
    return rows


def field_of(typed: object) -> str:
    field = typed.strip().lower() if isinstance(typed, str) else ""
    return re.sub("[ -]", "_", field).replace("color", "colour").replace("notes", "note")


def _may_be_field(heading: str, fields: Set[str]) -> bool:
    """A game's own columns are passed over, but one like a field's name may be misspelt."""
    field = field_of(heading)
    return bool(fields & {field, *re.findall("[a-z]+", field)} or suggestion(field, fields))
