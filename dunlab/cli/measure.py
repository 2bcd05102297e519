"""`dunlab measure`: the stats of a map file."""

import json
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from dunlab.cli.console import tell
from dunlab.errors import DunlabError
from dunlab.formats.level_json import stats_document
from dunlab.formats.loading import load_bytes, read_file
from dunlab.formats.sketch import FloorQuestion
from dunlab.level import Level
from dunlab.stats import STATS

LayerFlag = Annotated[
    str | None, Parameter(help="The layer of a Tiled map that holds the floor, if dunlab asks.")
]
FloorFlag = Annotated[
    list[str] | None,
    Parameter(
        help="The tiles that are floor, if dunlab asks: such as `1,2,7..9`, `.` or `ffffff`.",
        allow_leading_hyphen=True,
    ),
]


def measure(
    file: Path,
    /,
    *,
    format: Literal["text", "json"] = "text",
    layer: LayerFlag = None,
    floor: FloorFlag = None,
) -> None:
    """Print the stats of a map file.

    Parameters
    ----------
    file
        dunlab JSON, Tiled, text, CSV, Moving AI, a PNG with one pixel a tile, or a recipe file.
    format
        A table to read, or one JSON object.
    """
    level = load_or_ask(read_file(file), file.name, layer, floor)
    if format == "json":
        print(json.dumps(stats_document(level), indent=2))
        return
    width = max(map(len, STATS))
    for name, value in level.stats.items():
        print(f"{name:{width}}  {STATS[name].show(value)}")


def load_or_ask(data: bytes, name: str, layer: str | None, floor: list[str] | None) -> Level:
    try:
        level = load_bytes(data, name, layer=layer, floor=floor)
    except FloorQuestion as question:
        raise DunlabError(question.worded("--layer", "--floor")) from None
    for warning in level.warnings:
        tell(f"warning: {warning}")
    return level
