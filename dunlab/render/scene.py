"""A level's pixels, layer by layer.

Layers work on *cells*, `[y, x, row, column, RGBA]`, so that each touches only the tiles it covers.
"""

from functools import lru_cache, partial

import numpy as np
from PIL import Image

from dunlab.core.arrays import Bytes, Mask
from dunlab.model.level import Level, kinds_by_code, piece_planes
from dunlab.model.own_pieces import Own
from dunlab.model.tiles import CODE_COUNT, DOORS, EXIT, KEY, KIND, LOCK, START, TORCH, Tile
from dunlab.render.light import light_torches
from dunlab.render.painting import Painting, Swatch
from dunlab.render.pixels import block, opaque, over, resized, tinted
from dunlab.render.terrain import TILE_SIZE
from dunlab.render.themes import THEMES, rgb
from dunlab.render.tileset import (
    NO_SPRITE,
    atlas,
    entity_sprites,
    ground_sprites,
    surface_sprites,
    tile_sample,
)

SMALLEST_SPRITE = 8

_ENDS = (START, EXIT)
FILLS_TILE = np.isin(range(CODE_COUNT), [*_ENDS, *DOORS, KEY, TORCH])  # in flat colours
# An obstacle's front has these pixels at these heights. It is short, so the floor behind shows.
HEIGHTS, FACES = (0, 1, 5, 10), (2, 4, 12, 16)
FLAT_LIGHT = (0.3, 0.35, 0.62, 0.72)  # In flat colours, a taller obstacle is lighter.
_BLENDED_AT_ONCE = 4096  # tiles
_WASH = 214  # an overlay's opacity


def draw(level: Level, size: int, painting: Painting | None, glows: bool = True) -> Bytes:
    """The map as RGBA, `size` pixels to a tile."""
    if size > TILE_SIZE:
        picture = Image.fromarray(draw(level, TILE_SIZE, painting, glows))
        shape = level.width * size, level.height * size
        return np.array(picture.resize(shape, Image.Resampling.NEAREST))
    if size >= SMALLEST_SPRITE:
        cells = _sprite_cells(level, size, painting, glows)
    else:
        cells = _flat_cells(level, size, painting)
    return cells.swapaxes(1, 2).reshape(level.height * size, level.width * size, 4)


def obstacle_colours(level: Level) -> Bytes:
    """The RGB of each row's obstacles, blended from back to front."""
    theme = THEMES[level.theme]
    values = level.recipe.values if level.recipe else {}
    ends = [theme.tiles[Tile.OBSTACLE]] * 2
    if theme.is_monochrome:
        ends = [rgb("#787878")] * 2
    elif "back_colour" in values:
        ends = [rgb(str(values[name])) for name in ("back_colour", "front_colour")]
    return np.linspace(ends[0], ends[1], level.height).round().astype(np.uint8)


def obstacle_sample(level: Level, size: int) -> Bytes:
    """A low obstacle at the front of the map."""
    front = obstacle_colours(level)[-1]
    if size >= SMALLEST_SPRITE:
        return tinted(block(4)[TILE_SIZE:], front)
    flat = THEMES[level.theme].tiles[Tile.OBSTACLE] if size == 1 else front * FLAT_LIGHT[2]
    return opaque([flat])[None]


def backdrop(level: Level, size: int, painting: Painting | None) -> list[int]:
    """The RGB of the void, so that a frame can carry it on beyond the map."""
    theme = THEMES[level.theme]
    colour = opaque([theme.tiles[Tile.VOID] if size < SMALLEST_SPRITE else rgb(theme.inks["v"])])
    return list((_muted(colour, level.theme, size) if painting else colour).tobytes()[:3])


def swatch_sprite(swatch: Swatch) -> Bytes:
    """What an overlay lays on one tile."""
    pixels = np.full((TILE_SIZE, TILE_SIZE, 4), (*swatch.colour, _WASH), np.uint8)
    if swatch.is_crossed:
        y, x = np.abs(np.mgrid[:TILE_SIZE, :TILE_SIZE] - (TILE_SIZE - 1) / 2)
        pixels[(abs(x - y) <= 1) & (x + y < 9)] = (27, 21, 35, 255)
    return pixels


def _flat_cells(level: Level, size: int, painting: Painting | None) -> Bytes:
    theme = THEMES[level.theme]
    kinds = piece_planes(level)[KIND]
    shade = partial(_muted, theme=level.theme, size=size) if painting else np.asarray
    ground = shade(opaque(theme.tiles[tile] for tile in Tile)).take(level.tiles, axis=0)
    covered = level.surface > 0
    ground[covered] = shade(opaque(theme.surfaces.values()))[level.surface[covered] - 1]
    ys, xs = (level.tiles == Tile.OBSTACLE).nonzero()
    if size > 1 and len(ys):  # One pixel a tile keeps to the flat colours, to be read back.
        light = np.interp(level.heights[ys, xs], HEIGHTS, FLAT_LIGHT)
        ground[ys, xs, :3] = shade(obstacle_colours(level))[ys] * light[:, None]
    if painting:
        marked = painting.marks > 0
        colours = opaque([swatch.colour for swatch in painting.swatches])
        ground[marked] = colours[painting.marks[marked] - 1]
        kinds = np.where(np.isin(kinds, _ENDS), kinds, 0)
    cells = _cells(level, size)
    # By whole rows of pixels, since NumPy is slow along an axis as short as a tile.
    rows = ground.view(np.uint32).repeat(size, axis=1).reshape(level.height, 1, -1)
    cells.swapaxes(1, 2).view(np.uint32).reshape(level.height, size, -1)[:] = rows
    ys, xs = kinds.nonzero()
    known, by_code = kinds_by_code(level), np.zeros((CODE_COUNT, 4), np.uint8)
    by_code[list(known)] = opaque(theme.kinds[kind] for kind in known.values())
    dots = by_code[kinds[ys, xs]]
    dot = slice(1, size - 1) if size > 4 else slice(size > 2, size)
    cells[ys, xs, dot, dot] = dots[:, None, None]
    whole = FILLS_TILE[kinds[ys, xs]]
    cells[ys[whole], xs[whole]] = dots[whole, None, None]
    return cells


def _sprite_cells(level: Level, size: int, painting: Painting | None, glows: bool) -> Bytes:
    theme = THEMES[level.theme]
    sprites = _atlas(level.theme, size, level.draft.own)
    obstacles = level.tiles == Tile.OBSTACLE
    ground = np.where(obstacles, tile_sample(Tile.FLOOR), ground_sprites(level))
    cells, plain = _cells(level, size), _muted_atlas(level.theme, size) if painting else sprites
    for row, places in zip(cells, ground, strict=True):
        row[:] = plain.take(places, axis=0)
    if (covered := level.surface > 0).any():
        cells[covered] = over(cells[covered], plain[surface_sprites(level)[covered]])
    if glows and theme.torchlight and not painting:
        light_torches(cells, level)
    if obstacles.any():
        _raise_obstacles(cells, level, obstacles, is_muted=bool(painting))
    pieces = entity_sprites(level)
    shown = pieces != NO_SPRITE
    kinds = piece_planes(level)[KIND]
    if painting:
        marked = painting.marks > 0
        washes = resized(np.stack([swatch_sprite(swatch) for swatch in painting.swatches]), size)
        cells[marked] = over(cells[marked], washes[painting.marks[marked] - 1])
        shown &= kinds != TORCH
    above = sprites[pieces[shown]]
    if painting:
        # Only what decides the way through stays solid. A plain door would hide a short tunnel.
        is_faint = ~np.isin(kinds[shown], _ENDS) & (piece_planes(level)[LOCK][shown] == 0)
        above[is_faint, ..., 3] //= 3
    cells[shown] = over(cells[shown], above)
    return cells


def _cells(level: Level, size: int) -> Bytes:
    """Blank cells that are a view of a picture, so that joining them copies nothing."""
    return np.empty((level.height, size, level.width, size, 4), np.uint8).swapaxes(1, 2)


def _muted(pixels: Bytes, theme: str, size: int) -> Bytes:
    """Nearly grey and low in contrast, so that an overlay's colours stand out."""
    contrast = 1 if size >= SMALLEST_SPRITE else 0.6  # A line one small tile wide needs more help.
    grey = pixels[..., :3] @ np.array([[0.3], [0.55], [0.15]], np.float32)
    muted = pixels.copy()
    if THEMES[theme].is_monochrome:
        muted[..., :3] = 255 - (255 - grey) * 0.57 * contrast
    else:
        muted[..., :3] = (grey * 0.6 + pixels[..., :3] * 0.2) * contrast
    return muted


@lru_cache(maxsize=24)
def _atlas(theme: str, size: int, own: Own) -> Bytes:
    return resized(atlas(theme, own), size)


@lru_cache(maxsize=8)
def _muted_atlas(theme: str, size: int) -> Bytes:
    return _muted(_atlas(theme, size, ()), theme, size)


@lru_cache(maxsize=8)
def block_sprites(size: int) -> Bytes:
    """By pixels of front: the part in the tile behind, the part in its own, and the shadow."""
    parts = np.zeros((FACES[-1] + 1, 3, TILE_SIZE, TILE_SIZE, 4), np.uint8)
    y, x = np.mgrid[:TILE_SIZE, :TILE_SIZE]
    for face in range(FACES[0], len(parts)):
        parts[face, :2] = block(face).reshape(2, TILE_SIZE, TILE_SIZE, 4)
        parts[face, 2, (x < face * 0.75) & (x / 2 < TILE_SIZE - y), 3] = 72
    return resized(parts, size)


def _raise_obstacles(cells: Bytes, level: Level, obstacles: Mask, is_muted: bool) -> None:
    ys, xs = obstacles.nonzero()
    faces = np.interp(level.heights[ys, xs], HEIGHTS, FACES).round().astype(np.intp)
    colours = obstacle_colours(level)
    if is_muted:
        colours = _muted(colours, level.theme, cells.shape[2]) // 3 * 2
    blocks = block_sprites(cells.shape[2])
    for part, y, x in ((2, ys, xs + 1), (1, ys, xs), (0, ys - 1, xs)):
        inside = np.flatnonzero((y >= 0) & (x < level.width))
        # Blending takes many times the memory of its pixels, so a large map goes in parts.
        for some in np.array_split(inside, 1 + len(inside) // _BLENDED_AT_ONCE):
            where = y[some], x[some]
            cells[where] = over(cells[where], tinted(blocks[faces[some], part], colours[ys[some]]))
