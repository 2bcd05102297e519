"""What Play needs in the app and on the web page: the art, and a map that no port makes."""

from functools import lru_cache

import numpy as np

from dunlab.core.arrays import Bytes
from dunlab.core.grid import x_of, y_of
from dunlab.formats.web.packing import packed
from dunlab.formats.web.painter import theme_data
from dunlab.measure.play import solution
from dunlab.model.level import Level
from dunlab.model.own_pieces import Own
from dunlab.model.pieces import PIECES, Kind
from dunlab.model.surfaces import IS_DEEP, SURFACE_LABELS
from dunlab.model.tiles import STEPS, Entity, Facing
from dunlab.render.pictures import screen_uri
from dunlab.render.themes import THEMES, rgb
from dunlab.render.tileset import (
    TILE_SIZE,
    Sprite,
    atlas,
    entity_pixels,
    entity_sprites,
    sheet_of,
    sprites_with,
)

_LIGHTEST_FOG = 40
# The pieces that play/rules.js has a rule for. Any other blocks the way, has an `arrow`, or is
# walked over.
_RULED = {Kind.START, Kind.EXIT, Kind.DOOR, Kind.KEY, Kind.SECRET_DOOR, Kind.TRAP}


def stored_map(level: Level) -> dict[str, object]:
    """The level tile by tile, for `loadMap` in play/level.js."""
    tenths, sprites = (level.heights * 10).round(), entity_sprites(level).clip(0)
    planes, stride = (level.tiles, level.surface, level.looks, tenths, sprites), level.draft.stride
    walk = solution(level).tolist()
    return {
        "width": level.width,
        "height": level.height,
        "bodySize": level.draft.body_size,
        "planes": packed(plane.astype("<u2") for plane in planes),
        "solution": [{"x": x_of(cell, stride), "y": y_of(cell, stride)} for cell in walk],
    }


@lru_cache(maxsize=8)
def play_art(theme: str, own: Own) -> dict[str, object]:
    """`pieces` and `usedSheet` are in the order of the painter's sprites."""
    sprites, void = sprites_with(own), list(rgb(THEMES[theme].inks["v"]))
    used = np.stack([_used(*each, theme) for each in zip(sprites, atlas(theme, own), strict=True)])
    # The hero takes the place of a tile. In black and white it would be lost among the pieces.
    used[0] = entity_pixels("dungeon", Entity(Kind.START, 0, 0))
    return {
        "painter": theme_data(theme, own),
        "tileSize": TILE_SIZE,
        "backdrop": void,
        "fog": void if THEMES[theme].is_monochrome else _darkened(void),
        "pieces": [_piece_data(sprite, place) for place, sprite in enumerate(sprites)],
        "hero": 0,
        "usedSheet": screen_uri(sheet_of(used)),
    }


def _piece_data(sprite: Sprite, place: int) -> dict[str, object] | None:
    """A deep surface counts as a piece with no sprite, since it stops a walker but not sight."""
    if IS_DEEP[sprite.surface]:
        return {"name": SURFACE_LABELS[sprite.surface], "blocks": True}
    if not sprite.kind:
        return None
    return {name: getattr(sprite, name) for name in ("kind", "facing", "look", "lock")} | {
        "name": PIECES[sprite.kind].label,
        "role": sprite.kind if sprite.kind in _RULED else "",
        "blocks": PIECES[sprite.kind].blocks,
        "arrow": STEPS[sprite.facing] if sprite.kind is Kind.ONE_WAY_DOOR else None,
        "sprite": place,
    }


def _used(sprite: Sprite, pixels: Bytes, theme: str) -> Bytes:
    """What is left of a piece once the player has been there."""
    pixels = pixels.copy()
    match sprite.kind:
        case None | Kind.KEY:
            pixels[:] = 0
        case Kind.START:  # The hero walks off, and leaves a ring.
            away = np.hypot(*(np.indices(pixels.shape[:2]) - (TILE_SIZE - 1) / 2))
            pixels[:] = 0
            pixels[(away > 4.5) & (away < 6)] = (*THEMES[theme].kinds[Kind.START], 170)
        case Kind.TRAP:
            pixels[..., 3] //= 3
        case Kind.DOOR | Kind.SECRET_DOOR:  # Only a frame stays.
            pixels[:] = entity_pixels(theme, Entity(Kind.DOOR, 0, 0, sprite.facing, sprite.look))
            is_edge_on = sprite.facing in (Facing.WEST, Facing.EAST)
            pixels[np.s_[3:-3] if is_edge_on else np.s_[3:, 4:-4]] = 0
    return pixels


def _darkened(void: list[int]) -> list[int]:
    """In the void's own colour, unseen land would pass for sea."""
    return [channel * _LIGHTEST_FOG // max(*void, _LIGHTEST_FOG) for channel in void]
