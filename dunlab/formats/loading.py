"""A level from a file. The content decides the format, and no other file is ever opened."""

import os
import re
from pathlib import Path, PurePath

from dunlab.core.errors import DunlabError, quoted
from dunlab.formats.level_json import FORMAT_NAME, read_json
from dunlab.formats.moving_ai import is_moving_ai, read_moving_ai
from dunlab.formats.png import read_png
from dunlab.formats.reading import Limits, check_file_size, decoded, parsed_json
from dunlab.formats.recipe_file import read_whole_recipe_file
from dunlab.formats.restore import restore
from dunlab.formats.sketch import Floor, Sketch
from dunlab.formats.table import delimiter_of, read_table
from dunlab.formats.text import read_text
from dunlab.formats.tiled.document import parsed_tmx
from dunlab.formats.tiled.read import read_tiled
from dunlab.model.level import Level
from dunlab.recipes.floors import levels_of

READABLE = "dunlab JSON, Tiled (.tmx, .tmj), text, CSV, Moving AI .map, PNG and recipe files"
# Files that are easily mistaken for a map, some of our own exports among them.
_UNREADABLE = {
    *(".tscn", ".dd2vtt", ".uvtt", ".svg", ".pdf", ".gd", ".cs", ".scen", ".tsx", ".tsj"),
    *(".zip", ".xlsx", ".xls", ".ods", ".jpg", ".jpeg", ".gif", ".bmp", ".webp"),
}
_XML = re.compile(r"\s*<(\?xml|!--|!DOCTYPE|map\b)")
_JSON = re.compile(r'\s*(\{\s*"|\[\s*[\[{])')
_RECIPE = re.compile(rb"""(?im)^(\xef\xbb\xbf)?[ \t]*generator[ \t]*=[ \t]*["']""")
_MAP_SUFFIXES = (".tmx", ".tmj", ".json", ".png")  # Their notes could hold such a line.
_LIMITS = Limits()


def load(
    path: str | os.PathLike[str], *, layer: str | None = None, floor: Floor | None = None
) -> Level:
    """Read a map or a recipe file.

    If the file does not say what is floor, the error lists the choices for `layer` and `floor`.
    """
    return load_bytes(read_file(path), os.fspath(path), layer=layer, floor=floor)


def read_file(path: str | os.PathLike[str]) -> bytes:
    try:
        with Path(path).open("rb") as file:
            check_file_size(os.fstat(file.fileno()).st_size, _LIMITS.file_size)
            return file.read(_LIMITS.file_size + 1)  # A pipe has no size to check.
    except OSError as error:
        raise DunlabError(f"Cannot read {os.fspath(path)!r}: {error.strerror}.") from None


def load_bytes(
    data: bytes, name: str = "", *, layer: str | None = None, floor: Floor | None = None
) -> Level:
    if is_recipe_file(data, name):
        recipe, _, stack = read_whole_recipe_file(data)
        return next(levels_of(recipe, stack))
    return restore(read_map(data, name, _LIMITS), layer, floor)


def is_recipe_file(data: bytes, name: str) -> bool:
    suffix = PurePath(name).suffix.lower()
    return suffix == ".toml" or (
        suffix not in _MAP_SUFFIXES and bool(_RECIPE.search(data[:10_000]))
    )


def read_map(data: bytes, name: str, limits: Limits) -> Sketch:
    check_file_size(len(data), limits.file_size)
    suffix = PurePath(name).suffix.lower()
    if suffix in _UNREADABLE:
        raise DunlabError(f"dunlab does not read {quoted(suffix)} files. It reads {READABLE}.")
    if data.startswith(b"\x89PNG"):
        return read_png(data, limits)
    if suffix == ".png":
        raise DunlabError("The file is named .png, but is not a PNG picture.")
    text = decoded(data)
    if not text.strip():
        raise DunlabError("The file is empty.")
    if suffix in (".tmx", ".xml") or _XML.match(text):
        return read_tiled(parsed_tmx(text, limits), limits)
    if suffix in (".tmj", ".json") or _JSON.match(text):
        return _read_either_json(text, limits)
    if is_moving_ai(text):
        return read_moving_ai(text, limits)
    delimiter = delimiter_of(text, limits, is_named_csv=suffix in (".csv", ".tsv"))
    return read_table(text, delimiter, limits) if delimiter else read_text(text, limits)


def _read_either_json(text: str, limits: Limits) -> Sketch:
    document = parsed_json(text, limits)
    if document.get("format") == FORMAT_NAME:
        return read_json(document, limits)
    if "layers" in document:
        return read_tiled(document, limits)
    raise DunlabError(
        f'This JSON file is neither a dunlab level, with "format": "{FORMAT_NAME}", '
        'nor a Tiled map, with "layers".'
    )
