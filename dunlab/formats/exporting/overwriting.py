"""Which files a second export may replace, so that it never destroys a designer's edits.

A map for an editor ends in a checksum of everything before it. An edit by hand makes that
checksum wrong, and an editor drops it when it saves the map.
"""

import io
import zlib
from contextlib import suppress
from pathlib import PurePath

from PIL import Image

from dunlab.formats.exporting.registry import FORMATS, Format

_GENERATED = ("dunlab_*.gd", "dunlab-*.js")  # the files of a game that follow from the recipe
# These are the checksums of the pixels in the last release's tileset pictures, one for each theme.
_OUTGROWN = (0x14ABD611, 0x42DBB5D1, 0x3B393ED0, 0xBB6C3F0C)
_JSON_ENDING = b',"dunlab_checksum":"%08x"}\n'
_ENDINGS = {
    "tmx": b"<!-- dunlab_checksum %08x -->\n",
    "tscn": b"\n; dunlab_checksum %08x\n",
    "tmj": _JSON_ENDING,
    "ldtk": _JSON_ENDING,
}


def with_checksum(data: bytes, format: Format) -> bytes:
    """The file with its checksum, if it is a map for an editor. Any other file is unchanged."""
    if not (ending := _ENDINGS.get(format.suffix)):
        return data
    body = data.removesuffix(b"}\n") if ending is _JSON_ENDING else data
    return body + ending % zlib.crc32(body)


def is_supporting(name: str, format: Format) -> bool:
    """Whether the file only goes with the level: a tileset picture, or the game around a port.

    Such a file belongs to the designer once it is written, so a second export leaves it alone.
    """
    if format.is_folder:
        return not any(map(PurePath(name).match, _GENERATED))
    return format.has_tileset and name.endswith(".png")


def is_outgrown(old: bytes, format: Format) -> bool:
    """Whether the file is an unedited tileset picture that lacks tiles which a new map needs."""
    with suppress(OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        return format.has_tileset and zlib.crc32(Image.open(io.BytesIO(old)).tobytes()) in _OUTGROWN
    return False


def may_hold_edits(old: bytes, format: Format) -> bool:
    """Whether a designer may have worked on the file that an export is about to replace."""
    if not (ending := _ENDINGS.get(format.suffix)):
        return format is FORMATS["tileset-template"]
    old = old.replace(b"\r\n", b"\n")  # Git on Windows changes line endings, which is no edit.
    body = old[: -len(ending % 0)]
    return old != body + ending % zlib.crc32(body)
