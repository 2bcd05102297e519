"""A level from a file. The content decides the format, and no other file is ever opened."""

import json
import os
import re
from collections.abc import Iterable
from pathlib import Path, PurePath

from dunlab.core.errors import DunlabError, quoted
from dunlab.formats.editors.ldtk.document import without_auto_tiles
from dunlab.formats.editors.ldtk.read import is_ldtk, read_ldtk
from dunlab.formats.editors.tiled.document import parsed_tmx
from dunlab.formats.editors.tiled.read import read_tiled
from dunlab.formats.grids.arrays import read_arrays
from dunlab.formats.grids.lines import array_in, numbered_lines
from dunlab.formats.grids.moving_ai import is_moving_ai, read_moving_ai
from dunlab.formats.grids.png import read_png
from dunlab.formats.grids.table import delimiter_of, read_table
from dunlab.formats.grids.text import raw_map_of_glyphs
from dunlab.formats.grids.text_rows import text_layers
from dunlab.formats.importing.answer import Answer, Floor
from dunlab.formats.importing.archive import is_zip, maps_in, unzipped
from dunlab.formats.importing.raw_map import RawMap
from dunlab.formats.importing.reading import (
    InvalidJson,
    Limits,
    check_file_size,
    decoded,
    parsed_json,
)
from dunlab.formats.importing.restore import restore
from dunlab.formats.native.level_json import FORMAT_NAME, read_json
from dunlab.formats.native.recipe_file import read_recipe_file
from dunlab.formats.tabletop.donjon import read_donjon_bits
from dunlab.formats.tabletop.watabou import read_watabou
from dunlab.model.level import Level
from dunlab.recipes.floors import levels_of

_READABLE = "Tiled (.tmx, .tmj), LDtk, JSON, text, CSV, Moving AI .map, PNG, recipe and zip files"
# Files that are easily mistaken for a map, some of our own exports among them.
_UNREADABLE = {
    *(".tscn", ".dd2vtt", ".uvtt", ".svg", ".pdf", ".gd", ".cs", ".scen", ".tsx", ".tsj"),
    *(".xlsx", ".xls", ".ods", ".jpg", ".jpeg", ".gif", ".bmp", ".webp"),
}
_XML = re.compile(r"\s*<(\?xml|!--|!DOCTYPE|map\b)")
_JSON = re.compile(r'\s*(\{\s*"|\[\s*[\[{"])')
_RECIPE = re.compile(r"""(?im)^[ \t]*generator[ \t]*=[ \t]*["']""")
_JSON_SUFFIXES = (".tmj", ".json", ".ldtk", ".ldtkl")
# These files are never recipes, even if a note in one has a line that names a generator.
_MAP_SUFFIXES = (".tmx", ".png", ".zip", *_JSON_SUFFIXES)
_LIMITS = Limits()


def load(
    path: str | os.PathLike[str],
    *,
    layer: str | None = None,
    floor: Floor | None = None,
    solid: str | Iterable[str] | None = None,
    pixels_per_tile: int | None = None,
    level: str | int | None = None,
) -> Level:
    """Read a map or a recipe file.

    If the file does not say what is floor, the error lists the choices for `layer` and `floor`.
    `solid` names the layers in Tiled or LDtk that block the way, and `pixels_per_tile` is for a
    picture that was enlarged. `level` is one of an LDtk project's, by name or counted from 1.
    """
    answer = Answer(layer, floor, solid, pixels_per_tile, level)
    return load_bytes(read_file(path), os.fspath(path), answer)


def read_file(path: str | os.PathLike[str]) -> bytes:
    try:
        with Path(path).open("rb") as file:
            check_file_size(os.fstat(file.fileno()).st_size, _LIMITS.file_size)
            return file.read(_LIMITS.file_size + 1)  # A pipe has no size to check.
    except OSError as error:
        raise DunlabError(f"Cannot read {os.fspath(path)!r}: {error.strerror}.") from None


def load_bytes(data: bytes, name: str, answer: Answer) -> Level:
    if is_zip(name):
        name, *others = maps_in(data, _LIMITS)
        if others:
            raise DunlabError(f"The zip holds {len(others) + 1:,} maps. Unzip it, and open one.")
        data = unzipped(data, name, _LIMITS)
    raw_map = None
    if not is_recipe_file(data, name):
        raw_map = read_map(data, name, _LIMITS, answer.pixels_per_tile, answer.level)
    if answer.level is not None and not (raw_map and raw_map.levels):
        raise DunlabError("Only an LDtk project has levels to choose from, and this file is none.")
    if raw_map:
        return restore(raw_map, answer)
    recipe, _, stack = read_recipe_file(data)
    return next(levels_of(recipe, stack))


def is_recipe_file(data: bytes, name: str) -> bool:
    suffix = PurePath(name).suffix.lower()
    head = data[:10_000].decode(json.detect_encoding(data), "replace")
    return suffix == ".toml" or (suffix not in _MAP_SUFFIXES and bool(_RECIPE.search(head)))


def read_map(
    data: bytes,
    name: str,
    limits: Limits,
    pixels_per_tile: int | None = None,
    level: str | int | None = None,
) -> RawMap:
    check_file_size(len(data), limits.file_size)
    suffix = PurePath(name).suffix.lower()
    if suffix in _UNREADABLE:
        raise DunlabError(f"dunlab does not read {quoted(suffix)} files. It reads {_READABLE}.")
    if suffix == ".xp":
        raise DunlabError("dunlab does not read REXPaint's .xp files. Export the map as TXT there.")
    if data.startswith(b"\x89PNG"):
        return read_png(data, limits, pixels_per_tile)
    if suffix == ".png":
        raise DunlabError("The file is named .png, but is not a PNG picture.")
    if pixels_per_tile is not None:
        raise DunlabError("Only a picture has pixels a tile, and this file is none.")
    text = decoded(data)
    if not text.strip():
        raise DunlabError("The file is empty.")
    if suffix in (".tmx", ".xml") or _XML.match(text):
        return read_tiled(parsed_tmx(text, limits), limits)
    if suffix in _JSON_SUFFIXES:
        return _read_any_json(parsed_json(without_auto_tiles(text), limits), limits, level)
    if _JSON.match(text):
        try:
            document = parsed_json(without_auto_tiles(text), limits)
        except InvalidJson:  # An array in code or from NumPy starts as JSON does.
            if not array_in(text, []):
                raise
        else:
            return _read_any_json(document, limits, level)
    if is_moving_ai(text):
        return read_moving_ai(text, limits)
    remarks: list[str] = []
    lines = numbered_lines(array_in(text, remarks) or text, limits)
    if delimiter := delimiter_of(lines, is_named_csv=suffix in (".csv", ".tsv")):
        raw_map = read_table(lines, delimiter, limits)
    else:
        raw_map = raw_map_of_glyphs(text_layers(lines, limits))
    raw_map.remarks += remarks
    return raw_map


def _read_any_json(document: object, limits: Limits, level: str | int | None) -> RawMap:
    members = document if isinstance(document, dict) else {}
    if members.get("format") == FORMAT_NAME:
        return read_json(members, limits)
    if "layers" in members and members.keys() & {"tilewidth", "tileheight", "tilesets"}:
        return read_tiled(members, limits)
    if is_ldtk(members):
        return read_ldtk(members, limits, level)
    if "rects" in members:
        return read_watabou(members, limits)
    if "cell_bit" in members:
        return read_donjon_bits(members, limits)
    return read_arrays(document, limits)
