"""PNG files: ours carry their level, and others are read at one pixel a tile."""

import io
import zlib

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.PngImagePlugin import PngImageFile, PngInfo

from dunlab.errors import DunlabError
from dunlab.formats.level_json import read_json, write_json
from dunlab.formats.reading import Limits, check_file_size, decoded, parsed_json
from dunlab.formats.sketch import Layer, Sketch
from dunlab.level import Level
from dunlab.render.pictures import draw_map

PICTURE_LAYER = "picture"
# The capitals mark a chunk that an editor must drop when it changes the picture.
_LEVEL_CHUNK = b"duNL"


def write_png(level: Level, tile_size: int) -> bytes:
    notes, file = PngInfo(), io.BytesIO()
    if level.link:
        notes.add_text("dunlab", level.link)
    notes.add(_LEVEL_CHUNK, zlib.compress(write_json(level)))
    Image.fromarray(draw_map(level, tile_size)).save(file, "PNG", pnginfo=notes)
    return file.getvalue()


def read_png(data: bytes, limits: Limits) -> Sketch:
    try:
        image = PngImageFile(io.BytesIO(data))  # This reads no pixels yet.
        for name, packed, *_ in image.private_chunks:
            if name == _LEVEL_CHUNK:
                stored = zlib.decompressobj().decompress(packed, limits.file_size + 1)
                check_file_size(len(stored), limits.file_size)
                return read_json(parsed_json(decoded(stored), limits), limits)
        return Sketch(None, [Layer.of(PICTURE_LAYER, _colours(image, limits), _colour_name)])
    except DunlabError:
        raise
    except (OSError, SyntaxError, ValueError, zlib.error):  # Pillow raises each of these.
        raise DunlabError("The PNG file is damaged or cut short.") from None


def _colours(image: Image.Image, limits: Limits) -> NDArray[np.int32]:
    """Each pixel as 0xRRGGBB, or -1 where it is mostly transparent."""
    try:
        limits.check_map(*image.size)
    except DunlabError as error:
        raise DunlabError(f"A picture is read at one pixel a tile. {error}") from None
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip rather than scale
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    packed = np.asarray(image.convert("RGBA")).view(">u4")[..., 0]
    return np.where(packed & 0x80, (packed >> 8).astype(np.int32), -1)


def _colour_name(colour: int) -> str:
    return "transparent" if colour < 0 else f"{colour:06x}"
