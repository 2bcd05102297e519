"""A vault as it is put down: turned, mirrored and made ready for its roles."""

from functools import lru_cache

import numpy as np

from dunlab.core.grid import Bytes, Mask, framed, label_regions, unframed
from dunlab.core.random_stream import Rng
from dunlab.model.drawing import ROCK, read_drawing
from dunlab.model.vaults import Vault, VaultRole
from dunlab.stages.drawing.doorways import STEPS, Doorway, doorways, seen_from
from dunlab.stages.drawing.glyphs import BARE, DOOR, EXIT, OPEN, Meanings

# Stands for the lock of a vault's role until it is given a number. No piece has this character.
ROLE_LOCK = 1


@lru_cache(maxsize=256)
def poses(vault: Vault) -> tuple[Bytes, ...]:
    glyphs = trimmed(read_drawing(vault.drawing).glyphs)
    sides = (glyphs, glyphs[:, ::-1])[: 1 + vault.mirrors]
    return tuple(np.rot90(side, turn) for side in sides for turn in range(4 if vault.turns else 1))


def trimmed(glyphs: Bytes) -> Bytes:
    ys, xs = (glyphs != OPEN).nonzero()
    return glyphs[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1] if len(ys) else glyphs


def outdoors(glyphs: Bytes) -> Mask:
    """The undecided tiles that the vault does not enclose."""
    stride = glyphs.shape[1] + 4
    labels, _ = label_regions(framed(np.pad(glyphs == OPEN, 1, constant_values=True)), stride)
    found: Mask = unframed(labels, stride)[1:-1, 1:-1] == 1
    return found


def ways_in(glyphs: Bytes, table: Meanings) -> list[Doorway]:
    """Its doorways, or if it has none, each side of a tile that lies open."""
    passable, outside = (table.floor & ~table.blocks)[glyphs], outdoors(glyphs)
    if found := doorways(passable, table.rock[glyphs], outside, beyond=True):
        return found
    unknown = np.pad(outside, 2, constant_values=True)
    return [
        Doorway(x, y, direction)
        for direction, step in enumerate(STEPS)
        for y, x in np.argwhere(passable & seen_from(unknown, *step)).tolist()
    ]


def in_role(glyphs: Bytes, vault: Vault, table: Meanings, rng: Rng) -> Bytes:
    """A copy with what its roles need: an exit, and for any of them just one way in."""
    glyphs = glyphs.copy()
    if VaultRole.LOCKED in vault.roles or VaultRole.DEAD_END in vault.roles:
        glyphs = _with_one_way_in(glyphs, table, VaultRole.LOCKED in vault.roles, rng)
    ys, xs = (glyphs == BARE).nonzero()
    if VaultRole.EXIT in vault.roles and len(ys) and not (glyphs == EXIT).any():
        height, width = glyphs.shape
        middle = ((2 * xs + 1 - width) ** 2 + (2 * ys + 1 - height) ** 2).argmin()
        glyphs[ys[middle], xs[middle]] = EXIT
    return glyphs


def _with_one_way_in(glyphs: Bytes, table: Meanings, locked: bool, rng: Rng) -> Bytes:
    """The other ways are walled up from outside, so the vault itself stays whole."""
    x, y, direction = rng.choice(ways_in(glyphs, table))
    x, y, (dx, dy) = x + 2, y + 2, STEPS[direction]
    glyphs = np.pad(glyphs, 2, constant_values=OPEN)
    floor = np.pad(table.floor[glyphs], 2)
    beside_floor = np.any([seen_from(floor, *step) for step in STEPS], axis=0)
    glyphs[beside_floor & outdoors(glyphs)] = ord(ROCK)
    is_narrow = table.rock[glyphs[y + dx, x + dy]] and table.rock[glyphs[y - dx, x - dy]]
    if is_narrow and glyphs[y, x] in (BARE, DOOR):
        glyphs[y + dy, x + dx] = OPEN
    else:
        x, y = x + dx, y + dy
        glyphs[y, x] = BARE
        for side in ((y + dx, x + dy), (y - dx, x - dy)):
            glyphs[side] = ord(ROCK) if glyphs[side] == OPEN else glyphs[side]
    if locked:
        glyphs[y, x] = ROLE_LOCK
    return trimmed(glyphs)
