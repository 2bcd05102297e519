"""PNG files: ours carry their level, and others are read by the colour of each tile."""

import io
import zlib
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.PngImagePlugin import PngImageFile, PngInfo

from dunlab.core.errors import DunlabError, whole_number
from dunlab.formats.grids.text import KIND_GLYPHS, MEANINGS, TILE_GLYPHS, glyph_entities
from dunlab.formats.importing.answer import Question
from dunlab.formats.importing.raw_map import Layer, RawMap
from dunlab.formats.importing.reading import Limits, check_file_size, decoded, parsed_json
from dunlab.formats.native.level_json import read_json, write_json
from dunlab.model.level import Level
from dunlab.model.pieces import Kind
from dunlab.model.tiles import Tile
from dunlab.render.art import Tileset
from dunlab.render.themes import THEMES

PICTURE_LAYER = "picture"
# The capitals mark a chunk that an editor must drop when it changes the picture.
_LEVEL_CHUNK = b"duNL"
_PIXELS_PER_LIMIT = 16  # A picture may have this many pixels for each tile of the largest map.
_SAFE_SIDE = 64  # A map of this side has too few tiles to pass the limit on colours.
_PLAIN_DOORS = "Flat colours show no locks or arrows, so locked and one-way doors are now plain."


class ScaleQuestion(Question):
    """A picture seems not to have one pixel a tile. It can be read at `likely`."""

    def __init__(self, problem: str, likely: int = 1) -> None:
        super().__init__(f"{problem} Say how many pixels wide a tile is with pixels_per_tile=.")
        self.likely = likely


def write_png(level: Level, tile_size: int, tileset: Tileset | None = None) -> bytes:
    # Text output does without matplotlib.
    from dunlab.render.map_figure import draw_in_art, draw_map

    notes, file = PngInfo(), io.BytesIO()
    if level.link:
        notes.add_text("dunlab", level.link)
    notes.add(_LEVEL_CHUNK, zlib.compress(write_json(level)))
    pixels = draw_in_art(level, tile_size, tileset) if tileset else draw_map(level, tile_size)
    Image.fromarray(pixels[..., :3]).save(file, "PNG", pnginfo=notes)
    return file.getvalue()


def read_png(data: bytes, limits: Limits, pixels_per_tile: int | None = None) -> RawMap:
    try:
        image = PngImageFile(io.BytesIO(data))  # This reads no pixels yet.
        for name, packed, *_ in image.private_chunks:
            if name == _LEVEL_CHUNK:
                stored = zlib.decompressobj().decompress(packed, limits.file_size + 1)
                check_file_size(len(stored), limits.file_size)
                if not isinstance(document := parsed_json(decoded(stored), limits), dict):
                    raise ValueError
                return read_json(document, limits)
        if image.width * image.height > (most := _PIXELS_PER_LIMIT * limits.tiles):
            raise DunlabError(
                f"The picture is {image.width:,} x {image.height:,} pixels. The most that dunlab "
                f"reads is {most:,}."
            )
        PngImageFile(io.BytesIO(data)).verify()  # Decoding alone passes over a bad checksum.
        if pixels_per_tile is None:
            return _at_own_scale(image, limits)
        return _raw_map(image, pixels_per_tile, limits)
    except DunlabError:
        raise
    except (OSError, SyntaxError, ValueError, zlib.error):  # Pillow raises each of these.
        raise DunlabError("The PNG file is damaged or cut short.") from None


def _at_own_scale(image: Image.Image, limits: Limits) -> RawMap:
    """Read the picture at one pixel a tile, or ask if it is made of larger squares."""
    square = _square(image)
    try:
        raw_map = _raw_map(image, square, limits)
        if square == 1 or raw_map.tiles is not None:
            return raw_map
        found = f"The picture is made of squares of {square} pixels, so it may be enlarged."
        if square == 2:  # It may also be a map whose walls and passages are two tiles wide.
            remark = f"{found} It was read at one pixel a tile."
            return replace(_raw_map(image, 1, limits), remarks=[remark])
    except DunlabError as error:
        likely = min(-(-max(image.size) // _SAFE_SIDE), *image.size)
        raise ScaleQuestion(str(error), max(likely, square)) from None
    colours = raw_map.layers[0].listed
    raise ScaleQuestion(f"{found} Its colours, with their counts of squares: {colours}.", square)


def _square(image: Image.Image) -> int:
    """The side of the largest flat squares that make up the picture, three or more each way."""
    pixels = np.asarray(image).reshape(image.height, image.width, -1)
    rows = (pixels[1:] != pixels[:-1]).any((1, 2))
    columns = (pixels[:, 1:] != pixels[:, :-1]).any(0).any(1)
    side = int(np.gcd.reduce([*image.size, *rows.nonzero()[0] + 1, *columns.nonzero()[0] + 1]))
    return side if 3 * side <= min(image.size) else 1


def _raw_map(image: Image.Image, scale: int, limits: Limits) -> RawMap:
    scale = whole_number("Pixels a tile", scale, 1, min(image.size))
    limits.check_map(image.width // scale, image.height // scale)
    spare = image.width % scale, image.height % scale
    remark = "Left over, and not read: {} pixels at the right and {} at the bottom.".format(*spare)
    layer = Layer.of(
        PICTURE_LAYER, _tile_colours(image, scale), _colour_name, [remark] * any(spare)
    )
    # An editor drops our chunk, but a theme's flat colours say what each tile is.
    for name, theme in THEMES.items():
        glyphs = {bytes(theme.tiles[tile]).hex(): glyph for tile, glyph in TILE_GLYPHS.items()}
        glyphs |= {bytes(theme.kinds[kind]).hex(): glyph for kind, glyph in KIND_GLYPHS.items()}
        surfaces = {bytes(colour).hex(): surface for surface, colour in theme.surfaces.items()}
        glyphs |= dict.fromkeys(surfaces, TILE_GLYPHS[Tile.FLOOR])
        one_way, key = (bytes(theme.kinds[kind]).hex() for kind in (Kind.ONE_WAY_DOOR, Kind.KEY))
        glyphs[one_way] = KIND_GLYPHS[Kind.DOOR]
        ours = replace(layer, symbols=tuple(glyphs.get(colour, "?") for colour in layer.symbols))
        # Without one start, it could be anyone's black and white.
        if "?" not in ours.symbols and ours.counts.get(KIND_GLYPHS[Kind.START]) == 1:
            tiles = ours.translated(MEANINGS)
            assert tiles is not None
            found = RawMap(tiles, [layer], glyph_entities(ours, tiles, []), theme=name)
            if one_way in layer.symbols or key in layer.symbols:
                found.remarks.append(_PLAIN_DOORS)
            return replace(found, surface=layer.surfaces(surfaces), pixels_per_tile=scale)
    return RawMap(None, [layer], pixels_per_tile=scale)


def _tile_colours(image: Image.Image, scale: int) -> NDArray[np.int32]:
    """The commonest of nine points in each tile, so that grid lines and specks do not count."""
    size = image.width // scale, image.height // scale
    steps = dict.fromkeys((scale // 2, scale // 4, scale * 3 // 4) if scale > 2 else [scale // 2])
    half = scale / 2 - 0.5  # Pillow samples at a pixel's middle.
    maps = [(scale, 0, x - half, 0, scale, y - half) for y in steps for x in steps]
    samples = np.stack([_colours(image.transform(size, Image.Transform.AFFINE, m)) for m in maps])
    votes = np.stack([(samples == sample).sum(0, np.uint8) for sample in samples])
    return np.take_along_axis(samples, votes.argmax(0)[None], 0)[0]  # type: ignore[no-any-return]


def as_rgba(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip rather than scale
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    return image.convert("RGBA")


def _colours(image: Image.Image) -> NDArray[np.int32]:
    """Each pixel as 0xRRGGBB, or -1 where it is mostly transparent."""
    packed = np.asarray(as_rgba(image)).view(">u4")[..., 0]
    return np.where(packed & 0x80, (packed >> 8).astype(np.int32), -1)


def _colour_name(colour: int) -> str:
    return "transparent" if colour < 0 else f"{colour:06x}"
