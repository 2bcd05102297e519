"""`dunlab measure`: the stats of a map file."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from dunlab.cli.output import Output, OutputFlag, tell
from dunlab.core.errors import DunlabError
from dunlab.formats.importing.answer import Answer, Question
from dunlab.formats.importing.loading import load_bytes, read_file
from dunlab.formats.native.level_json import stats_document
from dunlab.formats.native.recipe_file import write_recipe_file
from dunlab.generators import GENERATORS
from dunlab.model.level import Level
from dunlab.model.stats import STATS


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class ReadingFlags:
    """The answers to the questions that a map file may raise.

    Parameters
    ----------
    layer
        The layer that holds the floor, if dunlab asks.
    floor
        The tiles that are floor, if dunlab asks: such as `1,2,7..9`, `.` or `ffffff`.
    solid
        Layers of a Tiled map or LDtk level that block the way. May be repeated.
    pixels_per_tile
        How wide a tile is in a picture to be read.
    level
        One level of an LDtk project, by name or counted from 1.
    """

    layer: str | None = None
    floor: Annotated[list[str] | None, Parameter(allow_leading_hyphen=True)] = None
    solid: list[str] | None = None
    pixels_per_tile: int | None = None
    level: str | None = None


def measure(
    file: Path,
    /,
    *,
    format: Literal["text", "json", "recipe"] | None = None,
    output: OutputFlag = None,
    reading: ReadingFlags = ReadingFlags(),
) -> None:
    """Print the stats of a map file.

    Parameters
    ----------
    file
        JSON, Tiled, LDtk, text, CSV, Moving AI, PNG, or a recipe file.
    format
        A table to read, one JSON object, or a recipe file whose rules ask for maps like this one.
    """
    out, file = Output.of(output, format, ("json", "recipe")), file.expanduser()
    loaded = load_or_ask(read_file(file), file.name, reading)
    if out.path and out.path.exists() and out.path.samefile(file):
        raise DunlabError(f"That would write over {file}. Choose another --output.")
    if out.format == "json":
        out.write(json.dumps(stats_document(loaded), indent=2) + "\n")
    elif out.format == "recipe":
        # It brings pandas, which every other use of `measure` and `generate` does without.
        from dunlab.analysis.matching import NOTHING_FITS, matches

        best = matches(loaded, [loaded.recipe.record] if loaded.recipe else GENERATORS.values())[0]
        if not best.fits:
            tell(f"warning: {NOTHING_FITS}. These settings only come closest.")
        out.write(write_recipe_file(best.recipe, best.rules))
    else:
        width = max(map(len, loaded.stats))
        stats = loaded.stats.items()
        out.write("".join(f"{name:{width}}  {STATS[name].show(value)}\n" for name, value in stats))


def load_or_ask(data: bytes, name: str, flags: ReadingFlags) -> Level:
    try:
        level = load_bytes(data, name, Answer(**vars(flags)))
    except Question as question:
        message = str(question)
        for argument in vars(flags):
            message = message.replace(f"with {argument}=", f"with --{argument.replace('_', '-')}")
        raise DunlabError(message) from None
    for warning in level.warnings:
        tell(f"warning: {warning}")
    return level
