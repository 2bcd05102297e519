"""A designer's tileset: every sprite of ours in their art, and a level drawn with it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np
from PIL import Image

from dunlab.core.arrays import Bytes
from dunlab.model.level import Level, read_only
from dunlab.model.own_pieces import Own
from dunlab.model.pieces import Kind, OwnKind
from dunlab.model.tiles import Facing, Tile
from dunlab.render.art_layout import COLUMNS, OwnSlot, Padlock, Shadow, Slot, groups
from dunlab.render.pixels import opaque, over, resized
from dunlab.render.terrain import NORTH, WEST
from dunlab.render.tileset import (
    NO_SPRITE,
    Sprite,
    atlas,
    entity_sprites,
    ground_sprites,
    padlock,
    sprites_with,
    surface_sprites,
)

_FLOOR, _VOID = Sprite(Tile.FLOOR), Sprite(Tile.VOID)
_MIRRORS = {Facing.WEST: Facing.EAST, Facing.EAST: Facing.WEST}


class Tileset:
    """A picture in the layout of `art_layout`. A slot that is wholly clear counts as unpainted."""

    def __init__(self, picture: Bytes) -> None:
        self.tile_size = size = picture.shape[1] // COLUMNS
        cells = picture.reshape(-1, size, COLUMNS, size, 4).swapaxes(1, 2)
        self._painted: dict[Slot, Bytes] = {
            slot: cells[row, column]
            for group in groups(len(cells))
            for slot, (column, row) in group.slots.items()
            if cells[row, column, ..., 3].any()
        }
        self._latest: dict[tuple[str, Own], Bytes] = {}

    @property
    def is_blank(self) -> bool:
        return not self._painted

    def sprites(self, theme: str, own: Own) -> Bytes:
        """Every sprite, in the order of `tileset.atlas`. The theme fills in what is not painted."""
        if (found := self._latest.get((theme, own))) is None:
            found = read_only(np.stack(list(self._drawn(theme, own))))
            self._latest = {(theme, own): found}
        return found

    def draw(self, level: Level, size: int) -> Bytes:
        """The level as an engine shows it: with no torchlight, and obstacles of one height."""
        sprites = scaled(self.sprites(level.theme, level.draft.own), size)
        picture = np.empty((level.height, size, level.width, size, 4), np.uint8)
        rows = zip(
            ground_sprites(level), surface_sprites(level), entity_sprites(level), strict=True
        )
        for cells, (ground, *layers) in zip(picture.swapaxes(1, 2), rows, strict=True):
            cells[:] = sprites[ground]
            for layer in layers:
                shown = layer != NO_SPRITE
                cells[shown] = over(cells[shown], sprites[layer[shown]])
        return picture.reshape(level.height * size, level.width * size, 4)

    def _drawn(self, theme: str, own: Own) -> Iterator[Bytes]:
        ours = dict(zip(sprites_with(own), scaled(atlas(theme, own), self.tile_size), strict=True))
        # An engine has one tile in a cell, so what shows through it is laid under it here.
        black = np.broadcast_to(opaque([(0, 0, 0)]), ours[_VOID].shape)
        void = over(black, self._painted.get(_VOID, ours[_VOID]))
        floor = over(void, self._painted.get(_FLOOR, ours[_FLOOR]))
        for sprite, fallback in ours.items():
            if (pixels := self._nearest(sprite)) is None:
                yield fallback
            elif sprite.kind is Kind.DOOR and sprite.lock:
                lock = self._painted.get(Padlock(sprite.lock))
                ours_on_top = scaled(padlock(theme, sprite.lock), self.tile_size)
                yield over(pixels, ours_on_top if lock is None else lock)
            elif sprite.tile is Tile.FLOOR:
                pixels = over(void, pixels)
                for side in (NORTH, WEST):
                    if sprite.around & side and Shadow(side) in self._painted:
                        pixels = over(pixels, self._painted[Shadow(side)])
                yield pixels
            elif sprite.tile is not None:
                yield void if sprite.tile is Tile.VOID else over(floor, pixels)
            else:
                yield pixels

    def _nearest(self, sprite: Sprite) -> Bytes | None:
        """The sprite's slot, or else a plainer one: the first look, the other side, the front."""
        if sprite.tile is Tile.FLOOR:
            sprite = replace(sprite, around=0)
        if sprite.kind is Kind.DOOR:
            sprite = replace(sprite, lock=None)
        plain = replace(sprite, look=0, lock=None, is_worn=False)
        if sprite.surface:  # Its plainest slot is the one with no edge.
            plain = replace(plain, around=0)
        views = [(sprite.facing, 1), (Facing.SOUTH, 1)]
        if sprite.kind is Kind.ONE_WAY_DOOR:
            views.pop()  # Its front would point the wrong way.
        if sprite.facing in _MIRRORS:
            step = 1 if sprite.kind is Kind.SECRET_DOOR else -1  # A mirrored S reads as a 2.
            views.insert(1, (_MIRRORS[sprite.facing], step))
        for (facing, step), each in product(views, (sprite, plain)):
            slot: Slot = replace(each, facing=facing)
            if isinstance(each.kind, OwnKind):
                slot = OwnSlot(each.kind.place, facing)
            if slot in self._painted:
                return self._painted[slot][:, ::step]
        return None


def scaled(sprites: Bytes, size: int) -> Bytes:
    """Square sprites of any size at another: averaged when smaller, and hard-edged when larger."""
    side = sprites.shape[-2]
    if size >= side:
        return resized(sprites, size)
    strip = Image.fromarray(sprites.reshape(-1, side, 4))
    strip = strip.resize((size, strip.height // side * size), Image.Resampling.BOX)
    return np.asarray(strip).reshape(*sprites.shape[:-3], size, size, 4)
