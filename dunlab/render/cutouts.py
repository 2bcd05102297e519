"""A level cut into sprites, for Play, in which keys go, doors open and walls give way."""

import numpy as np

from dunlab.core.arrays import Bytes, Ints
from dunlab.model.level import Level, altered, piece_planes
from dunlab.model.pieces import Kind
from dunlab.model.tiles import KIND, TORCH, Entity, Facing
from dunlab.render.map_figure import figure
from dunlab.render.pixels import over
from dunlab.render.themes import THEMES
from dunlab.render.tileset import (
    NO_SPRITE,
    TILE_SIZE,
    atlas,
    entity_pixels,
    ground_sprites,
    surface_sprites,
)

# Past this, the ground comes straight from the tileset: unlit, and with obstacles of one height.
MOST_LIT_TILES = 160 * 160
_COLUMNS = 64


class Cutouts:
    """A sheet of sprites, each of which is in it once. The methods give places in the sheet."""

    def __init__(self, theme: str) -> None:
        self._theme = theme
        self._places: dict[bytes, int] = {}

    def ground(self, level: Level) -> Ints:
        """Each tile as the map shows it, light and all, but without the piece on it: `[y, x]`."""
        if level.tiles.size > MOST_LIT_TILES:
            # Each pair of a ground sprite and a surface's is put together once.
            sprites = atlas(self._theme)
            pairs = ground_sprites(level) + len(sprites) * (surface_sprites(level) - NO_SPRITE)
            distinct, which = np.unique(pairs, return_inverse=True)
            above, below = np.divmod(distinct, len(sprites))
            cells, is_covered = sprites[below], above > 0
            cells[is_covered] = over(cells[is_covered], sprites[above[is_covered] + NO_SPRITE])
            return np.array([self._place(cell) for cell in cells], np.int32).take(which)
        planes = piece_planes(level)
        bare = altered(level, pieces=planes * (planes[KIND] == TORCH))
        pixels = figure(bare, tile_size=TILE_SIZE).pixels()
        cells = pixels.reshape(level.height, TILE_SIZE, level.width, TILE_SIZE, 4).swapaxes(1, 2)
        return np.array([[self._place(cell) for cell in row] for row in cells], np.int32)

    def hero(self) -> int:
        """In colour in any theme: in black and white it would be lost among the pieces."""
        return self._place(entity_pixels("dungeon", Entity(Kind.START, 0, 0)))

    def piece(self, entity: Entity) -> int:
        return self._place(self._pixels(entity))

    def used_piece(self, entity: Entity) -> int:
        """What is left of a piece once the player has been there."""
        pixels = self._pixels(entity).copy()
        match entity.kind:
            case Kind.KEY:
                pixels[:] = 0
            case Kind.START:  # The hero walks off, and leaves a ring.
                away = np.hypot(*(np.indices(pixels.shape[:2]) - (TILE_SIZE - 1) / 2))
                pixels[:] = 0
                pixels[(away > 4.5) & (away < 6)] = (*THEMES[self._theme].kinds[Kind.START], 170)
            case Kind.TRAP:
                pixels[..., 3] //= 3
            case Kind.DOOR | Kind.SECRET_DOOR:  # Only a frame stays.
                pixels = self._pixels(Entity(Kind.DOOR, 0, 0, entity.facing, entity.look)).copy()
                is_edge_on = entity.facing in (Facing.WEST, Facing.EAST)
                pixels[np.s_[3:-3] if is_edge_on else np.s_[3:, 4:-4]] = 0
        return self._place(pixels)

    def sheet(self) -> Bytes:
        """As one RGBA picture, in rows."""
        spare = bytes(-len(self._places) % _COLUMNS * TILE_SIZE**2 * 4)
        sprites = np.frombuffer(b"".join([*self._places, spare]), np.uint8)
        rows = sprites.reshape(-1, _COLUMNS, TILE_SIZE, TILE_SIZE, 4).swapaxes(1, 2)
        return rows.reshape(-1, _COLUMNS * TILE_SIZE, 4)

    def _pixels(self, entity: Entity) -> Bytes:
        return entity_pixels(self._theme, entity)

    def _place(self, sprite: Bytes) -> int:
        return self._places.setdefault(sprite.tobytes(), len(self._places))
