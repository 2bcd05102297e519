"""The tileset: every sprite in a fixed order, and which of them a level shows where."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np

from dunlab.core.arrays import Bytes, Ints
from dunlab.model.level import Level, piece_planes, read_only
from dunlab.model.own_pieces import Own, kinds_of
from dunlab.model.pieces import PIECES, AnyKind, Faces, Kind, OwnKind
from dunlab.model.surfaces import Surface
from dunlab.model.tiles import CODES, FIRST_OWN, KIND, LOOKS, MOST_LOCKS, Entity, Facing, Tile
from dunlab.render import terrain
from dunlab.render.drawings import INKS, LOCK_INK, Letters
from dunlab.render.own_art import own_drawing
from dunlab.render.pixels import block, tinted
from dunlab.render.poses import entity_drawing, padlock_drawing
from dunlab.render.surface_art import HAS_EDGE, ROCK, surface_drawing
from dunlab.render.terrain import AROUND, NORTH, WEST
from dunlab.render.terrain import TILE_SIZE as TILE_SIZE
from dunlab.render.themes import THEMES, Theme, rgb

COLUMNS = 16
NO_SPRITE = -1

LOCK_COLOURS = ("#ffe14d", "#6cc8ff", "#ff9d5c", "#ffffff", "#d9a6ff")
_LOCKS = range(1, MOST_LOCKS + 1)
_FACINGS = list(Facing)


@dataclass(frozen=True)
class Sprite:
    """One place in the sheet. It shows one of a `tile`, a `kind` and a `surface`."""

    tile: Tile | None = None
    kind: AnyKind | None = None
    facing: Facing = Facing.SOUTH
    look: int = 0
    lock: int | None = None
    # Bits of `terrain.AROUND`: a wall's floor, the solids that shade a floor, or a surface's edges.
    around: int = 0
    is_worn: bool = False  # floor with a crack, a tuft or the like
    surface: Surface = Surface.NONE


def wall_shape(open_around: int) -> int:
    """Floor at a corner does not show when there is floor on a side next to it."""
    sides = open_around & 15
    hidden = (sides | sides >> 1 | sides << 3) & 15
    return open_around & ~(hidden << 4)


def _tile_sprite(tile: Tile, look: int, open_around: int) -> Sprite:
    if tile is Tile.FLOOR:
        return Sprite(tile, look=look, around=~open_around & (NORTH | WEST))
    if tile is Tile.WALL:
        return Sprite(tile, look=look % 2, around=wall_shape(open_around))
    return Sprite(tile)


def _kind_sprite(kind: AnyKind, facing: Facing, look: int, lock: int | None) -> Sprite:
    piece = PIECES[kind]
    return Sprite(
        kind=kind,
        facing=Facing.SOUTH if piece.faces is Faces.SOUTH else facing,
        look=look % piece.looks,
        lock=lock if piece.first_lock else None,
    )


_TILE_CASES = [_tile_sprite(*case) for case in product(Tile, range(4), range(256))]
_WORN_FLOORS = [Sprite(Tile.FLOOR, look=look, is_worn=True) for look in range(4)]
_KIND_AXES = (PIECES, Facing, range(LOOKS.max()), (None, *_LOCKS))
_KIND_CASES = [_kind_sprite(*case) for case in product(*_KIND_AXES)]
_SURFACES = [Sprite(surface=s, around=edges) for s in list(Surface)[1:] for edges in range(16)]
# Exported maps share a picture in this order, so new sprites go last.
# Open ground comes first, so the first sprite of each tile and kind is its plainest.
_PLAINEST = [_tile_sprite(tile, 0, 255) for tile in Tile]
SPRITES = tuple(dict.fromkeys(_PLAINEST + _TILE_CASES + _WORN_FLOORS + _KIND_CASES + _SURFACES))

_PLACES = {sprite: place for place, sprite in enumerate(SPRITES)}
FIRST_SURFACE = _PLACES[_SURFACES[0]]
TILE_TABLE = np.array([_PLACES[case] for case in _TILE_CASES], np.int32).reshape(-1, 4, 256)
_KIND_TABLE = np.array([_PLACES[case] for case in _KIND_CASES], np.int32).reshape(
    [len(axis) for axis in _KIND_AXES]
)


def ground_sprites(level: Level) -> Ints:
    """The sprite of each tile, as `[y, x]`."""
    floor = np.pad(level.floor, 1).view(np.uint8)
    around = np.zeros_like(level.tiles)
    for bit, (x, y) in enumerate(AROUND):
        around |= floor[1 + y : 1 + y + level.height, 1 + x : 1 + x + level.width] << bit
    sprites: Ints = TILE_TABLE[level.tiles, level.looks, around]
    # Looks are random, so one pattern in the neighbours' looks picks a scatter of open floor.
    looks = level.looks
    pattern = (np.roll(looks, 1, axis=0) == 1) & (np.roll(looks, 1, axis=1) == 2)
    worn = level.floor & (around & 15 == 15) & pattern
    sprites[worn] = _PLACES[_WORN_FLOORS[0]] + looks[worn]
    return sprites


def surface_sprite(surface: Surface, edges: int = 0) -> int:
    """`edges` adds up 1 for south, 2 for west, 4 for north and 8 for east."""
    return FIRST_SURFACE + 16 * (surface - 1) + edges


def surface_sprites(level: Level) -> Ints:
    """The sprite between each tile's ground and its piece, as `[y, x]`, or `NO_SPRITE`.

    A surface has an edge on each side where `HAS_EDGE[surface, neighbour]` says so.
    """
    surface = level.surface
    beside = np.pad(np.where(level.floor, surface, ROCK), 1, constant_values=ROCK)
    sprites = FIRST_SURFACE + 16 * (surface.astype(np.int32) - 1)
    for bit, (x, y) in enumerate(AROUND[:4]):
        neighbour = beside[1 + y : 1 + y + level.height, 1 + x : 1 + x + level.width]
        sprites += HAS_EDGE[surface, neighbour] << bit
    return np.where(surface > 0, sprites, NO_SPRITE)


def tile_sample(tile: Tile) -> int:
    """A tile's plainest sprite. For a wall it is the one that shows its face."""
    return int(TILE_TABLE[tile, 0, terrain.SOUTH if tile is Tile.WALL else 255])


def sprites_with(own: Own) -> tuple[Sprite, ...]:
    """A designer's pieces follow ours, each in all four facings."""
    return (*SPRITES, *(Sprite(None, *case) for case in product(kinds_of(own), Facing)))


def entity_pixels(theme: str, entity: Entity) -> Bytes:
    if isinstance(entity.kind, OwnKind):
        return _draw(Sprite(None, entity.kind, entity.facing), THEMES[theme])
    pixels: Bytes = atlas(theme)[entity_sprite(entity)]
    return pixels


def entity_sprite(entity: Entity) -> int:
    if isinstance(entity.kind, OwnKind):
        return len(SPRITES) + len(Facing) * entity.kind.place + _FACINGS.index(entity.facing)
    return _PLACES[_kind_sprite(entity.kind, entity.facing, entity.look, entity.lock)]


def entity_sprites(level: Level) -> Ints:
    """`entity_sprite` for the whole map, as `[y, x]`, with `NO_SPRITE` on empty tiles."""
    planes = piece_planes(level)
    sprites = np.full(level.tiles.shape, NO_SPRITE, np.int32)
    is_own = planes[KIND] >= FIRST_OWN
    is_ours = (planes[KIND] > 0) & ~is_own
    codes, facings, looks, locks = planes[:, is_ours]
    sprites[is_ours] = _KIND_TABLE[codes - CODES[Kind.START], facings, looks, locks]
    codes, facings, _, _ = planes[:, is_own].astype(np.int32)
    sprites[is_own] = len(SPRITES) + (codes - FIRST_OWN) // 2 * len(Facing) + facings
    return sprites


def atlas(theme: str, own: Own = ()) -> Bytes:
    """Every sprite as RGBA: `[sprite, y, x, channel]`."""
    return _atlas_with(theme, own) if own else _our_atlas(theme)


@lru_cache(maxsize=len(THEMES))
def _our_atlas(theme: str) -> Bytes:
    return read_only(np.stack([_draw(sprite, THEMES[theme]) for sprite in SPRITES]))


@lru_cache(maxsize=16)
def _atlas_with(theme: str, own: Own) -> Bytes:
    added = [_draw(sprite, THEMES[theme]) for sprite in sprites_with(own)[len(SPRITES) :]]
    return read_only(np.concatenate([_our_atlas(theme), added]))


def sheet_of(sprites: Bytes) -> Bytes:
    """An atlas as one RGBA picture, `COLUMNS` sprites across."""
    size = sprites.shape[1]
    sprites = np.pad(sprites, ((0, -len(sprites) % COLUMNS), (0, 0), (0, 0), (0, 0)))
    return sprites.reshape(-1, COLUMNS, size, size, 4).swapaxes(1, 2).reshape(-1, COLUMNS * size, 4)


def padlock(theme: str, lock: int) -> Bytes:
    """The padlock by itself, in the place where it hangs on a locked door."""
    return _inked(padlock_drawing(lock), _piece_inks(THEMES[theme], lock))


def _piece_inks(theme: Theme, lock: int | None) -> dict[str, str]:
    inks = {letter: both[theme.is_monochrome] for letter, both in INKS.items()}
    inks[LOCK_INK] = LOCK_COLOURS[lock - 1] if lock and not theme.is_monochrome else inks["y"]
    return inks


def _draw(sprite: Sprite, theme: Theme) -> Bytes:
    if sprite.kind:
        inks = _piece_inks(theme, sprite.lock)
        if isinstance(sprite.kind, OwnKind):
            drawing, more = own_drawing(sprite.kind.piece, sprite.facing, theme.is_monochrome)
            return _inked(drawing, inks | more)
        drawing = entity_drawing(PIECES[sprite.kind], sprite.facing, sprite.look, sprite.lock)
        return _inked(drawing, inks)
    if sprite.surface:
        return _inked(*surface_drawing(theme, sprite.surface, sprite.around))
    if sprite.is_worn:
        return _inked(terrain.worn_floor(theme, sprite.look), theme.inks)
    if sprite.tile is Tile.FLOOR:
        return _inked(terrain.floor(theme, sprite.look, sprite.around), theme.inks)
    if sprite.tile is Tile.WALL:
        return _inked(terrain.wall(theme, sprite.look, sprite.around), theme.inks)
    if sprite.tile is Tile.OBSTACLE:
        return tinted(block(4)[TILE_SIZE:], np.array(theme.tiles[Tile.OBSTACLE], np.uint8))
    return _inked(terrain.void(theme), theme.inks)


def _inked(letters: Letters, inks: Mapping[str, str]) -> Bytes:
    palette = np.zeros((128, 4), np.uint8)
    for letter, code in inks.items():
        palette[ord(letter)] = (*rgb(code), 255)
    return palette[np.ascontiguousarray(letters).view(np.uint32)]
