"""Each entity's drawing: turned to face the right way, numbered if locked, and outlined."""

import numpy as np

from dunlab.core.grid import bordering
from dunlab.model.pieces import Piece
from dunlab.model.tiles import Facing
from dunlab.render.drawings import CLEAR, DRAWINGS, LOCK_INK, OUTLINE, Letters

_QUARTER_TURNS = {Facing.SOUTH: 0, Facing.WEST: -1, Facing.NORTH: 2, Facing.EAST: 1}
_VIEWS = {Facing.SOUTH: "", Facing.WEST: "_side", Facing.NORTH: "_back", Facing.EAST: "_side"}


def entity_drawing(piece: Piece, facing: Facing, look: int, lock: int | None) -> Letters:
    letters = _posed(piece, facing, look)
    if piece.sprite == "torch":  # There are many, and a black outline would make them loud.
        return _outlined(letters, "n")
    if piece.sprite == "key":
        letters = np.roll(_numbered(letters, lock, x=3, y=3), 2, axis=0)
    elif lock:
        painted = np.where(np.isin(letters, ("b", "B")), LOCK_INK, letters)
        padlock = padlock_drawing(lock)
        letters = np.where(padlock == CLEAR, painted, padlock)
    return _outlined(letters)


def padlock_drawing(lock: int) -> Letters:
    return _outlined(_numbered(DRAWINGS["padlock"], lock, x=6, y=6))


def _posed(piece: Piece, facing: Facing, look: int) -> Letters:
    name = f"{piece.sprite}_{look}" if piece.looks > 1 else piece.sprite
    if (flat := DRAWINGS.get(f"{name}_above")) is not None:
        return np.rot90(flat, _QUARTER_TURNS[facing])
    letters = DRAWINGS.get(name + _VIEWS[facing], DRAWINGS[name])
    # A secret door bears an S, which in a mirror would read as the 2 of a lock.
    is_mirrored = facing is Facing.WEST and piece.sprite != "secret_door"
    return np.fliplr(letters) if is_mirrored else letters


def _numbered(letters: Letters, lock: int | None, x: int, y: int) -> Letters:
    """A key and its door show the same digit, so that colour is not the only clue."""
    letters = letters.copy()
    if lock:
        digit = DRAWINGS[str(lock)]
        letters[y : y + 5, x : x + 3][digit != CLEAR] = OUTLINE
    return letters


def _outlined(letters: Letters, ink: str = OUTLINE) -> Letters:
    return np.where(bordering(letters != CLEAR) & (letters == CLEAR), ink, letters)
