"""PNG files: ours carry their level, and others are read at one pixel a tile."""

import io
import zlib
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.PngImagePlugin import PngImageFile, PngInfo

from dunlab.core.errors import DunlabError
from dunlab.formats.level_json import read_json, write_json
from dunlab.formats.reading import Limits, check_file_size, decoded, parsed_json
from dunlab.formats.sketch import Layer, Sketch
from dunlab.formats.text import KIND_GLYPHS, TILE_GLYPHS, sketch_of_glyphs
from dunlab.model.level import Level
from dunlab.model.pieces import Kind
from dunlab.render.themes import THEMES

PICTURE_LAYER = "picture"
# The capitals mark a chunk that an editor must drop when it changes the picture.
_LEVEL_CHUNK = b"duNL"


def write_png(level: Level, tile_size: int) -> bytes:
    from dunlab.render.map_figure import draw_map  # Text output does without matplotlib.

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
        return _sketch(Layer.of(PICTURE_LAYER, _colours(image, limits), _colour_name))
    except DunlabError:
        raise
    except (OSError, SyntaxError, ValueError, zlib.error):  # Pillow raises each of these.
        raise DunlabError("The PNG file is damaged or cut short.") from None


def _sketch(layer: Layer) -> Sketch:
    """An editor drops our chunk, but at one pixel a tile a theme's colours say what each is."""
    for name, theme in THEMES.items():
        glyphs = {bytes(theme.tiles[tile]).hex(): glyph for tile, glyph in TILE_GLYPHS.items()}
        glyphs |= {bytes(theme.kinds[kind]).hex(): glyph for kind, glyph in KIND_GLYPHS.items()}
        symbols = tuple(glyphs.get(colour, "?") for colour in layer.symbols)
        # Without our start, it could be anyone's black and white.
        if "?" not in symbols and KIND_GLYPHS[Kind.START] in symbols:
            sketch = sketch_of_glyphs(replace(layer, symbols=symbols))
            return replace(sketch, layers=[layer], theme=name)
    return Sketch(None, [layer])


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
