"""What can be painted, and the picture of a drawing by itself."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

from dunlab.core.arrays import Bytes
from dunlab.model.drawing import FLOOR, ROCK, UNDECIDED, read_drawing
from dunlab.model.level import Level
from dunlab.model.own_pieces import Own, kinds_of
from dunlab.model.pieces import ONE_WAY_SIGNS, PIECES, AnyKind, Kind
from dunlab.model.surfaces import SURFACE_GLYPHS, SURFACE_LABELS, Surface
from dunlab.model.tiles import MOST_LOCKS, Entity, Facing, Tile
from dunlab.recipes.assemble import assemble
from dunlab.render.legend import sample_of, surface_sample
from dunlab.render.pictures import screen_uri
from dunlab.render.pixels import opaque, over, resized
from dunlab.render.tileset import TILE_SIZE, atlas, entity_sprite, ground_sprites, tile_sample

_LONGEST_PICTURE = 1536  # pixels
_CHEQUERS = opaque([(58, 54, 68), (96, 90, 110)])


class Ink(NamedTuple):
    glyph: str
    label: str
    pixels: bytes  # one tile, as RGBA

    @property
    def sprite(self) -> Bytes:
        return np.frombuffer(self.pixels, np.uint8).reshape(TILE_SIZE, TILE_SIZE, 4)


class Palette(NamedTuple):
    theme: str
    ground: tuple[Ink, ...]
    surfaces: tuple[Ink, ...]
    pieces: tuple[Ink, ...]


def palette_of(level: Level) -> Palette:
    return palette_for(level.theme, level.draft.own)


@lru_cache(maxsize=16)
def palette_for(theme: str = "dungeon", own: Own = ()) -> Palette:
    sprites = atlas(theme, own)
    floor, wall = sprites[tile_sample(Tile.FLOOR)], sprites[tile_sample(Tile.WALL)]

    def on_floor(glyph: str, label: str, entity: Entity) -> Ink:
        return Ink(glyph, label, over(floor, sprites[entity_sprite(entity)]).tobytes())

    y, x = np.indices((TILE_SIZE, TILE_SIZE)) // 4
    ground = (
        Ink(FLOOR, "Floor", floor.tobytes()),
        Ink(ROCK, "Rock", wall.tobytes()),
        Ink(UNDECIDED, "Erase", _CHEQUERS[(x + y) % 2].tobytes()),
    )
    ours = [kind for kind in Kind if kind is not Kind.ONE_WAY_DOOR]
    kinds: tuple[AnyKind, ...] = (*ours[:2], *kinds_of(own), *ours[2:])
    plain = [on_floor(PIECES[kind].glyph, PIECES[kind].label, sample_of(kind)) for kind in kinds]
    one_way = [
        on_floor(glyph, f"One-way door, {facing}ward", Entity(Kind.ONE_WAY_DOOR, 0, 0, facing))
        for glyph, facing in zip(ONE_WAY_SIGNS, Facing, strict=True)
    ]
    locked = [
        on_floor(
            chr(ord(piece.first_lock) + lock - 1),
            f"{piece.label}, lock {lock}",
            Entity(kind, 0, 0, lock=lock),
        )
        for lock in range(1, MOST_LOCKS + 1)
        for kind, piece in PIECES.items()
        if piece.first_lock
    ]
    surfaces = tuple(
        Ink(SURFACE_GLYPHS[each], SURFACE_LABELS[each], surface_sample(theme, each).tobytes())
        for each in list(Surface)[1:]
    )
    return Palette(theme, ground, surfaces, (*plain, *one_way, *locked))


@lru_cache(maxsize=256)
def ink_data(ink: Ink) -> tuple[str, str, str]:
    """The ink as editor_bar.js takes it."""
    return ink.glyph, ink.label, screen_uri(ink.sprite)


def tile_size_for(text: str) -> int:
    return min(TILE_SIZE, _LONGEST_PICTURE // max(read_drawing(text).glyphs.shape))


def draw_drawing(text: str, palette: Palette) -> Bytes:
    """The drawing as RGBA, which is clear where the generator decides."""
    drawing, size = read_drawing(text), tile_size_for(text)
    level = assemble(np.where(drawing.floor, Tile.FLOOR, Tile.WALL).astype(np.uint8))
    cells = resized(atlas(palette.theme), size)[ground_sprites(level)]
    for ink in palette.surfaces + palette.pieces:
        if ink.glyph in text:
            cells[drawing.glyphs == ord(ink.glyph)] = resized(ink.sprite[None], size)
    cells[~drawing.decided] = 0
    return cells.swapaxes(1, 2).reshape(level.height * size, level.width * size, 4)


@lru_cache(maxsize=256)
def thumbnail(text: str, palette: Palette, size: tuple[int, int]) -> str:
    """A small picture of the drawing, as Markdown for a button's label."""
    picture = Image.fromarray(draw_drawing(text, palette))
    return f"![]({screen_uri(np.asarray(ImageOps.pad(picture, size, Image.Resampling.BOX)))})"
