"""Which vaults a seed uses, and where. They are placed before the map is carved."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from dunlab.core import rng
from dunlab.core.errors import quoted
from dunlab.core.grid import Bytes, Ints, Mask, framed, label_regions, unframed
from dunlab.core.random_stream import Rng
from dunlab.model.drawn import PlacedVault
from dunlab.model.story import counted
from dunlab.model.tiles import MOST_LOCKS
from dunlab.model.vaults import Vault, read_vaults
from dunlab.stages.drawing.doorways import Doorway
from dunlab.stages.drawing.glyphs import BARE, EXIT, FIRST_DOOR, FIRST_KEY, OPEN, START, Meanings
from dunlab.stages.drawing.poses import ROLE_LOCK, in_role, poses, ways_in
from dunlab.stages.drawing.settings import DrawingSettings

_GAPS = (5, 3, 1)  # of undecided tiles round a vault, the widest that there is room for
_THROWS, _THROWS_FOR_AN_END = 3, 12  # The place farthest from all else is taken.
_MOST_NAMED = 3


class Grain(NamedTuple):
    """The lines on which a generator's passages run, for doorways to meet."""

    pitch: int = 1
    first: tuple[int, int] = (0, 0)  # along x, then along y


@dataclass
class Site:
    """The map so far, `[y, x]`."""

    glyphs: Bytes
    table: Meanings
    grain: Grain
    taken: Mask
    vault_of: Ints
    placed: list[PlacedVault] = field(default_factory=list)

    @classmethod
    def of(cls, glyphs: Bytes, table: Meanings, grain: Grain) -> "Site":
        """What drawn rock cuts off from the start, or from most of the map, counts as taken."""
        stride = glyphs.shape[1] + 2
        labels, sizes = label_regions(framed(~(table.rock | table.blocks)[glyphs]), stride)
        home = labels[framed(glyphs == START).argmax()] or sizes.argmax()
        taken = (glyphs != OPEN) | (unframed(labels, stride) != home)
        return cls(glyphs, table, grain, taken, np.zeros(glyphs.shape, np.int32))

    def copy(self) -> "Site":
        glyphs, taken, vault_of = self.glyphs.copy(), self.taken.copy(), self.vault_of.copy()
        return replace(self, glyphs=glyphs, taken=taken, vault_of=vault_of, placed=[])


def place_vaults(site: Site, settings: DrawingSettings, seed: int) -> tuple[Site, list[str]]:
    """The site with its vaults, and a sentence on each thing that went amiss.

    If they do not all fit when spread out, they are packed into a corner instead.
    """
    vaults, faults = {}, []
    for number, vault in enumerate(read_vaults(settings.vaults), 1):
        name = f"The vault {quoted(vault.name)}" if vault.name else f"Vault {number}"
        faults += [f"{name} of `vaults` {fault}." for fault in _faults(vault, site.table)]
        if ways_in(poses(vault)[0], site.table):
            vaults[name, number] = vault
    if not vaults:
        return site, faults[:_MOST_NAMED]
    best: tuple[Site, list[str]] | None = None
    for packed in (False, True):
        trial, dice = site.copy(), Rng(rng.derive(seed, rng.Purpose.VAULTS))
        misses = _place_all(trial, vaults, settings.vault_count, dice, packed)
        if best is None or len(trial.placed) > len(best[0].placed):
            best = trial, misses
        if not misses:
            break
    assert best
    return best[0], faults[:_MOST_NAMED] + best[1]


def _faults(vault: Vault, table: Meanings) -> Iterator[str]:
    glyphs = poses(vault)[0]
    strange = table.floor[glyphs] & (table.kind[glyphs] == 0) & (glyphs != BARE)
    for y, x in np.argwhere(strange)[:1].tolist():
        yield f"has {chr(glyphs[y, x])!r} at row {y}, column {x}, which is no piece's letter"
    if not ways_in(glyphs, table):
        yield "is sealed, so it is left out: put floor or a door on its edge"


def _place_all(
    site: Site, vaults: dict[tuple[str, int], Vault], count: int, dice: Rng, packed: bool
) -> list[str]:
    """Round after round, each in a new order. One that does not fit gives way to the next."""
    wanted = max(count, sum(vault.required for vault in vaults.values()))
    left, misses = list(vaults), []
    while left and len(site.placed) < wanted:
        dice.shuffle(left)
        left.sort(key=lambda key: not vaults[key].required)
        for key in list(left):
            vault = vaults[key]
            if len(site.placed) == wanted:
                break
            if miss := _place(site, vault, key[1], dice, packed):
                misses.append(f"{key[0]} {miss}.")
                left.remove(key)
            elif np.isin(poses(vault)[0], (START, EXIT)).any() or "exit" in vault.roles:
                left.remove(key)
    if len(site.placed) == wanted and not misses:
        return []
    outcome = f"Placed {len(site.placed)} of {counted(wanted, 'vault')}."
    return [outcome, *misses[:_MOST_NAMED], "Lower `vault_count`, or raise `width` and `height`."]


def _place(site: Site, vault: Vault, number: int, dice: Rng, packed: bool) -> str:
    """Gives why it could not be done, if so."""
    choices = list(poses(vault))
    dice.shuffle(choices)
    ready: list[Bytes] = []
    for gap in _GAPS[-1:] if packed else _GAPS:
        for index, pose in enumerate(choices):
            if index == len(ready):
                pose = np.where(site.table.kind[pose] + ~site.table.floor[pose], pose, BARE)
                ready.append(in_role(pose.astype(np.uint8), vault, site.table, dice))
            if (glyphs := _renumbered(ready[index], site.glyphs)) is None:
                return f"would make more than {MOST_LOCKS} locks"
            ways = ways_in(glyphs, site.table)
            if len(spots := _spots(site, glyphs, ways, gap, not packed)):
                y, x = spots[0] if packed else _pick(site, glyphs, spots, dice)
                _put(site, glyphs, vault.name or f"Vault {number}", int(x), int(y))
                return ""
    height, width = poses(vault)[0].shape
    return f"({width} x {height}) does not fit"


def _renumbered(glyphs: Bytes, on_map: Bytes) -> Bytes | None:
    """With lock numbers that are still free, and without a start or exit that the map has."""
    theirs, ours = (np.bincount(each.ravel(), minlength=128) for each in (on_map, glyphs))
    free = [n for n in range(MOST_LOCKS) if not theirs[FIRST_DOOR + n] + theirs[FIRST_KEY + n]]
    becomes = np.arange(128, dtype=np.uint8)
    for lock in range(ROLE_LOCK - FIRST_DOOR + 1):
        if ours[FIRST_DOOR + lock] or (lock < MOST_LOCKS and ours[FIRST_KEY + lock]):
            if not free:
                return None
            becomes[FIRST_DOOR + lock] = FIRST_DOOR + (given := free.pop(0))
            if lock < MOST_LOCKS:
                becomes[FIRST_KEY + lock] = FIRST_KEY + given
    glyphs = becomes[glyphs]
    for end in (START, EXIT):
        glyphs.flat[np.flatnonzero(glyphs == end)[0 if theirs[end] else 1 :]] = BARE
    return glyphs


def _spots(site: Site, glyphs: Bytes, ways: list[Doorway], gap: int, aligned: bool) -> Ints:
    """Each `(y, x)` for the vault's top left, in row order."""
    (height, width), (rows, columns) = glyphs.shape, site.taken.shape
    # A doorway needs a passage in front of it, inside the map's outer wall.
    is_open = ~site.table.rock[glyphs]
    edges = is_open[-1], is_open[:, 0], is_open[0], is_open[:, -1]
    south, west, north, east = ((2 + (gap > 1)) * edge.any() for edge in edges)
    if north + height + south > rows or west + width + east > columns:
        return np.empty((0, 2), np.int32)
    sums = np.pad(site.taken, ((gap + 1, gap), (gap + 1, gap))).cumsum(0, np.int32).cumsum(1)
    down, across = height + 2 * gap, width + 2 * gap
    inside = sums[down:, across:] - sums[:-down, across:] - sums[down:, :-across]
    is_free = inside + sums[:-down, :-across] == 0
    is_free = is_free[north : rows - height - south + 1, west : columns - width - east + 1]
    spots = np.argwhere(is_free) + np.array([north, west])
    pitch, first = site.grain
    for axis in range(2 if aligned and pitch > 1 else 0):
        # Doorways count for more than walls that are in step with the generator's own.
        lines = [way[axis] for way in ways if way.direction % 2 == axis]
        votes = np.bincount((first[axis] - np.array([1, *lines, *lines])) % pitch, minlength=pitch)
        merit = votes[spots[:, 1 - axis] % pitch]
        spots = spots[merit == merit.max(initial=0)]
    return spots.astype(np.int32)


def _pick(site: Site, glyphs: Bytes, spots: Ints, dice: Rng) -> Ints:
    """Vaults keep apart, and from a drawn start. One with an end of the level keeps far off."""
    has_end = np.isin(glyphs, (START, EXIT)).any()
    thrown = spots[
        [dice.below(len(spots)) for _ in range(_THROWS_FOR_AN_END if has_end else _THROWS)]
    ]
    others = np.argwhere((site.glyphs == START) | (site.glyphs == EXIT)).tolist()
    if not has_end:
        others += [(each.y + each.height // 2, each.x + each.width // 2) for each in site.placed]
    elif not others:
        others = [(site.glyphs.shape[0] // 2, site.glyphs.shape[1] // 2)]
    middles = thrown + np.array(glyphs.shape) // 2
    apart = np.abs(middles[:, None] - np.array(others)).sum(2).min(1) if others else np.zeros(1)
    farthest: Ints = thrown[apart.argmax()]
    return farthest


def _put(site: Site, glyphs: Bytes, name: str, x: int, y: int) -> None:
    height, width = glyphs.shape
    box = slice(y, y + height), slice(x, x + width)
    site.placed.append(PlacedVault(name, x, y, width, height))
    site.glyphs[box], site.taken[box] = glyphs, True
    site.vault_of[box] = site.table.floor[glyphs] * len(site.placed)
