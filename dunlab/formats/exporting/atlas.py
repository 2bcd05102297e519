"""The picture of tiles that goes with a map for an engine or an editor, and its terrains."""

import zlib
from dataclasses import dataclass
from functools import cached_property

from dunlab.core.arrays import Bytes, Ints
from dunlab.model.level import Level
from dunlab.model.own_pieces import Own
from dunlab.model.tiles import Entity, Tile
from dunlab.render import tileset as ours
from dunlab.render.art import Tileset
from dunlab.render.pictures import encode_png
from dunlab.render.terrain import AROUND
from dunlab.render.tileset import Sprite

# A tile's sides and corners as (x, y) steps, in the order that Tiled and Godot list them.
CLOCKWISE = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_WORN_CHANCE = 0.0625  # as often as `ground_sprites` picks it


@dataclass(frozen=True, eq=False)
class Atlas:
    """Tiles are numbered by rows. A number means the same in any art, and in any release."""

    name: str  # of its file
    sprites: tuple[Sprite, ...]  # what each tile shows
    pixels: Bytes  # [tile, y, x, RGBA]
    columns: int = ours.COLUMNS

    @property
    def tile_size(self) -> int:
        return int(self.pixels.shape[1])

    @property
    def rows(self) -> int:
        return -(-len(self.sprites) // self.columns)

    def png(self) -> bytes:
        return encode_png(ours.sheet_of(self.pixels), fast=False)

    def ground(self, level: Level) -> Ints:
        """The tile in each cell, as `[y, x]`."""
        return ours.ground_sprites(level)

    def piece(self, entity: Entity) -> int:
        return ours.entity_sprite(entity)

    @cached_property
    def terrain(self) -> tuple["TerrainTile", ...]:
        """How each tile of ground joins its neighbours, for an editor's terrain brush."""
        return tuple(
            TerrainTile(number, sprite.tile, _rock_around(sprite), _chance(sprite))
            for number, sprite in enumerate(self.sprites)
            if sprite.tile is not None
        )


@dataclass(frozen=True)
class TerrainTile:
    """Walls have the 47 shapes of a blob, in two looks. Void is the shape that is all rock."""

    number: int
    tile: Tile
    # `CLOCKWISE`: whether rock goes on there. At a corner, only if all four cells are rock.
    rock: tuple[bool, ...]
    chance: float  # that a brush picks this tile among those of the same shape


def atlas_of(level: Level, tileset: Tileset | None = None) -> Atlas:
    return themed_atlas(level.theme, level.draft.own, tileset)


def themed_atlas(theme: str, own: Own, tileset: Tileset | None) -> Atlas:
    """An atlas with a designer's art or pieces is named by a checksum, so that none clash."""
    if tileset:
        pixels = tileset.sprites(theme, own)
        name = f"own-{zlib.crc32(pixels.data):08x}"
    else:
        pixels = ours.atlas(theme, own)
        name = f"{theme}-{zlib.crc32(pixels[len(ours.SPRITES) :].data):08x}" if own else theme
    return Atlas(f"dunlab-tiles-{name}.png", ours.sprites_with(own), pixels)


def _rock_around(sprite: Sprite) -> tuple[bool, ...]:
    if sprite.tile is not Tile.WALL:
        return (sprite.tile is Tile.VOID,) * len(CLOCKWISE)
    floor = {step for bit, step in enumerate(AROUND) if sprite.around >> bit & 1}
    return tuple(not floor & {(x, y), (x, 0), (0, y)} for x, y in CLOCKWISE)


def _chance(sprite: Sprite) -> float:
    """How often a brush picks a tile: never a shaded floor, nor a wall that no floor touches."""
    if sprite.tile is Tile.FLOOR:
        return _WORN_CHANCE if sprite.is_worn else float(not sprite.around)
    return float(sprite.tile is not Tile.WALL or sprite.around > 0)
