"""The sprites and colours that Play draws a level with, in the app and on the web page."""

from collections.abc import Collection

import numpy as np

from dunlab.core.arrays import Ints
from dunlab.formats.grids.text import STEPS
from dunlab.model.pieces import PIECES, Kind
from dunlab.model.surfaces import IS_DEEP, SURFACE_LABELS, Surface
from dunlab.model.tiles import Entity
from dunlab.render.cutouts import Cutouts
from dunlab.render.pictures import screen_uri
from dunlab.render.themes import THEMES, rgb
from dunlab.render.tileset import TILE_SIZE

_LIGHTEST_FOG = 40
# The pieces that play/rules.js has a rule for. Any other blocks the way, has an `arrow`, or is
# walked over.
_RULED = {Kind.START, Kind.EXIT, Kind.DOOR, Kind.KEY, Kind.SECRET_DOOR, Kind.TRAP}


def play_art(theme: str, poses: Collection[Entity], cutouts: Cutouts) -> dict[str, object]:
    """`pieces` describes each of the poses. The `sheet` has all the cutouts made so far.

    Each deep surface follows the poses, as a piece with no sprite: it stops a walker, not sight.
    """
    deep = [{"name": SURFACE_LABELS[s], "role": "", "blocks": True} for s in Surface if IS_DEEP[s]]
    void = list(rgb(THEMES[theme].inks["v"]))
    return {
        "tileSize": TILE_SIZE,
        "backdrop": void,
        "fog": void if THEMES[theme].is_monochrome else _darkened(void),
        "pieces": [_piece_data(pose, cutouts) for pose in poses] + deep,
        "surfacePieces": surface_pieces(poses).tolist(),
        "hero": cutouts.hero(),
        "sheet": screen_uri(cutouts.sheet()),
    }


def surface_pieces(poses: Collection[Entity]) -> Ints:
    """Each surface's place in `pieces`, counted from 1, or 0 if it can be walked on."""
    return np.where(IS_DEEP, len(poses) + IS_DEEP.cumsum(), 0).astype(np.int32)


def _piece_data(pose: Entity, cutouts: Cutouts) -> dict[str, object]:
    return {
        "name": PIECES[pose.kind].label,
        "role": pose.kind if pose.kind in _RULED else "",
        "blocks": pose.blocks,
        "lock": pose.lock,
        "arrow": STEPS[pose.facing] if pose.kind is Kind.ONE_WAY_DOOR else None,
        "sprite": cutouts.piece(pose),
        "usedSprite": cutouts.used_piece(pose),
    }


def _darkened(void: list[int]) -> list[int]:
    """In the void's own colour, unseen land would pass for sea."""
    return [channel * _LIGHTEST_FOG // max(*void, _LIGHTEST_FOG) for channel in void]
