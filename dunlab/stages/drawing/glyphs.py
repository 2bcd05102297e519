"""What the characters of a drawing stand for."""

from typing import NamedTuple

import numpy as np

from dunlab.core.grid import Bytes, Mask
from dunlab.model.drawing import FLOOR, SOLID_GLYPHS, UNDECIDED
from dunlab.model.own_pieces import kinds_of, read_pieces
from dunlab.model.pieces import PIECES, Kind
from dunlab.model.settings import Settings
from dunlab.model.tiles import CODES, MOST_LOCKS

START, EXIT, DOOR = (ord(PIECES[kind].glyph) for kind in (Kind.START, Kind.EXIT, Kind.DOOR))
FIRST_DOOR, FIRST_KEY = (ord(PIECES[kind].first_lock) for kind in (Kind.DOOR, Kind.KEY))
OPEN, BARE = ord(UNDECIDED), ord(FLOOR)


class Meanings(NamedTuple):
    """Tables by ASCII code, to be indexed with an array of glyphs."""

    kind: Bytes
    lock: Bytes
    blocks: Mask
    rock: Mask
    floor: Mask


def meanings(settings: Settings) -> Meanings:
    """The one place where a glyph is looked up."""
    kind, lock = np.zeros((2, 128), np.uint8)
    blocks, rock = np.zeros((2, 128), np.bool_)
    own = kinds_of(read_pieces(getattr(settings, "pieces", "")))
    for piece in (*PIECES.values(), *(kind.piece for kind in own)):
        kind[ord(piece.glyph)], blocks[ord(piece.glyph)] = CODES[piece.kind], piece.blocks
        if piece.first_lock:
            numbered = slice(ord(piece.first_lock), ord(piece.first_lock) + MOST_LOCKS)
            kind[numbered], lock[numbered] = CODES[piece.kind], range(1, MOST_LOCKS + 1)
    rock[list(SOLID_GLYPHS.encode())] = True
    return Meanings(kind, lock, blocks, rock, ~rock & (np.arange(128) != OPEN))
