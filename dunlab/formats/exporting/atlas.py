"""The picture of tiles that goes with a map for an engine or an editor, and its terrains."""

import zlib
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from dunlab.core.arrays import Bytes
from dunlab.model.level import Level
from dunlab.model.own_pieces import Own, all_kinds
from dunlab.model.pieces import PIECES, AnyKind
from dunlab.model.surfaces import Surface
from dunlab.model.tiles import MOST_LOCKS, Entity, Facing, Tile
from dunlab.render import tileset as ours
from dunlab.render.art import Tileset
from dunlab.render.pictures import encode_png
from dunlab.render.surface_art import HAS_EDGE
from dunlab.render.terrain import AROUND
from dunlab.render.tileset import Sprite

# A tile's sides and corners as (x, y) steps, in the order that Tiled and Godot list them.
CLOCKWISE = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_WORN_CHANCE = 0.0625  # as often as `ground_sprites` picks it


@dataclass(frozen=True, eq=False)
class Atlas:
    """Tiles are numbered by rows. A number means the same in any art."""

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
        name = f"{theme}-{zlib.crc32(pixels.data):08x}" if own else theme
    return Atlas(f"dunlab-tiles-{name}.png", ours.sprites_with(own), pixels)


def frame_tables(own: Own) -> dict[str, Any]:
    """The tables by which code in a game or a browser picks each tile of an atlas, as JSON."""
    return {
        # By type of tile, look, and the floor among its eight neighbours.
        "ground": ours.TILE_TABLE.tolist(),
        "firstWorn": next(at for at, sprite in enumerate(ours.SPRITES) if sprite.is_worn),
        # By surface, and the sides on which it has an edge. `Surface.NONE` has no tiles.
        "surfaces": [[ours.surface_sprite(s, n) for n in range(16 * bool(s))] for s in Surface],
        # By surface, and its neighbour's. The last column is for a neighbour that is solid.
        "hasEdge": HAS_EDGE.astype(int).tolist(),
        # By kind, facing, look and lock.
        "pieces": {str(kind): _piece_frames(kind) for kind in all_kinds(own)},
    }


def _piece_frames(kind: AnyKind) -> object:
    def by_lock(facing: Facing, look: int) -> list[int]:
        locks = (None, *range(1, MOST_LOCKS + 1))
        return [ours.entity_sprite(Entity(kind, 0, 0, facing, look, lock)) for lock in locks]

    return [[by_lock(facing, look) for look in range(PIECES[kind].looks)] for facing in Facing]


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
