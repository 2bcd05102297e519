"""Which vaults a seed uses, and where. They are placed before the map is carved."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from dunlab.core import rng
from dunlab.core.errors import quoted
from dunlab.core.grid import Bytes, Ints, Mask, framed, label_regions, unframed
from dunlab.core.random_stream import Rng
from dunlab.model.drawing import read_drawing
from dunlab.model.drawn import PlacedVault
from dunlab.model.story import counted
from dunlab.model.tiles import MOST_LOCKS
from dunlab.model.vaults import Vault, VaultRole, read_vaults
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
    safe_distance: int
    taken: Mask
    vault_of: Ints
    placed: list[PlacedVault] = field(default_factory=list)

    @classmethod
    def of(cls, glyphs: Bytes, table: Meanings, grain: Grain, safe_distance: int) -> "Site":
        """What drawn rock cuts off from the start, or from most of the map, counts as taken."""
        stride = glyphs.shape[1] + 2
        labels, sizes = label_regions(framed(~(table.rock | table.blocks)[glyphs]), stride)
        home = labels[framed(glyphs == START).argmax()] or sizes.argmax()
        taken = (glyphs != OPEN) | (unframed(labels, stride) != home)
        return cls(glyphs, table, grain, safe_distance, taken, np.zeros(glyphs.shape, np.int32))

    def copy(self) -> "Site":
        glyphs, taken, vault_of = self.glyphs.copy(), self.taken.copy(), self.vault_of.copy()
        return replace(self, glyphs=glyphs, taken=taken, vault_of=vault_of, placed=[])


def place_vaults(site: Site, settings: DrawingSettings, seed: int) -> tuple[Site, list[str]]:
    """The site with its vaults, and a sentence on each thing that went amiss.

    If they do not all fit when spread out, they are packed into a corner instead.
    """
    vaults, faults = [], []
    for number, vault in enumerate(read_vaults(settings.vaults), 1):
        vault = replace(vault, name=vault.name or f"Vault {number}")
        faults += [f"{quoted(vault.name)} in `vaults` {fault}." for fault in _faults(vault, site)]
        if ways_in(poses(vault)[0], site.table):
            vaults.append(vault)
    tries: list[tuple[Site, list[str]]] = [] if vaults else [(site, [])]
    for packed in (False, True):
        if all(misses for _, misses in tries):
            trial, dice = site.copy(), Rng(rng.derive(seed, rng.Purpose.VAULTS))
            tries.append((trial, _place_all(trial, vaults, settings.vault_count, dice, packed)))
    site, misses = max(tries, key=lambda tried: (len(tried[0].placed), -len(tried[1])))
    return site, faults[:_MOST_NAMED] + misses


def _faults(vault: Vault, site: Site) -> Iterator[str]:
    glyphs, table = read_drawing(vault.drawing).glyphs, site.table
    strange = table.floor[glyphs] & (table.kind[glyphs] == 0) & (glyphs != BARE)
    for y, x in np.argwhere(strange)[:1].tolist():
        yield f"has {chr(glyphs[y, x])!r} at row {y}, column {x}, which is no piece's letter"
    if not ways_in(glyphs, table):
        yield "is sealed, so it is left out: put floor or a door on its edge"
    elif VaultRole.EXIT in vault.roles and (site.glyphs == EXIT).any():
        yield "cannot hold the exit, as `drawing` has one"


def _place_all(site: Site, vaults: list[Vault], count: int, dice: Rng, packed: bool) -> list[str]:
    """Round after round, each in a new order. One that does not fit gives way to the next."""
    wanted = max(count, sum(vault.required for vault in vaults))
    left, never, no_more = list(vaults), list[str](), list[str]()
    while left and len(site.placed) < wanted:
        is_first_round = not site.placed
        dice.shuffle(left)
        left.sort(key=lambda vault: not vault.required)
        for vault in list(left):
            if len(site.placed) == wanted:
                break
            if miss := _place(site, vault, dice, packed):
                again = "" if is_first_round else "Another "
                (no_more if again else never).append(f"{again}{quoted(vault.name)} {miss}.")
                left.remove(vault)
            elif VaultRole.EXIT in vault.roles or {chr(START), chr(EXIT)} & set(vault.drawing):
                no_more.append(f"{quoted(vault.name)} holds a start or exit, so it is used once.")
                left.remove(vault)
    if len(site.placed) == wanted and not never:
        return []
    outcome = f"Placed {len(site.placed)} of {counted(wanted, 'vault')}."
    reasons = (never if len(site.placed) == wanted else never + no_more)[:_MOST_NAMED]
    return [outcome, *reasons, "Lower `vault_count`, or raise `width` and `height`."]


def _place(site: Site, vault: Vault, dice: Rng, packed: bool) -> str:
    """Gives why it could not be done, if so."""
    choices = list(poses(vault))
    dice.shuffle(choices)
    if packed:  # Rows are filled, so the narrowest goes first. An open side needs two more tiles.
        choices.sort(
            key=lambda pose: pose.shape[1] + 2 * site.table.floor[pose[:, [0, -1]]].any(0).sum()
        )
    is_known = (site.table.kind > 0) | ~site.table.floor
    ready: list[Bytes] = []
    for gap in _GAPS[-1:] if packed else _GAPS:
        taken = np.pad(site.taken, ((gap + 1, gap), (gap + 1, gap))).cumsum(0, np.int32).cumsum(1)
        for index, pose in enumerate(choices):
            if index == len(ready):
                pose = np.where(is_known[pose], pose, np.uint8(BARE))
                ready.append(in_role(pose, vault, site.table, dice))
            if (glyphs := _renumbered(ready[index], site.glyphs)) is None:
                return f"would make more than {MOST_LOCKS} locks"
            if len(spots := _spots(site, glyphs, taken, gap)):
                spots = _in_step(site, glyphs, _clear_of_start(site, glyphs, spots))
                y, x = spots[0] if packed else _pick(site, glyphs, spots, dice)
                _put(site, glyphs, vault.name, int(x), int(y))
                return ""
    height, width = poses(vault)[0].shape
    return f"({width} x {height}) does not fit"


def _renumbered(glyphs: Bytes, on_map: Bytes) -> Bytes | None:
    """With lock numbers that are still free, and without a start or exit that the map has."""
    theirs, ours = (np.bincount(each.ravel(), minlength=128) for each in (on_map, glyphs))
    free = [n for n in range(MOST_LOCKS) if not theirs[FIRST_DOOR + n] + theirs[FIRST_KEY + n]]
    becomes = np.arange(128, dtype=np.uint8)
    pairs = [(FIRST_DOOR + lock, FIRST_KEY + lock) for lock in range(MOST_LOCKS)]
    for door, key in (*pairs, (ROLE_LOCK, ROLE_LOCK)):
        if ours[door] or ours[key]:
            if not free:
                return None
            becomes[key], becomes[door] = FIRST_KEY + free[0], FIRST_DOOR + free.pop(0)
    glyphs = becomes[glyphs]
    for end in (START, EXIT):
        glyphs.flat[np.flatnonzero(glyphs == end)[0 if theirs[end] else 1 :]] = BARE
    return glyphs


def _spots(site: Site, glyphs: Bytes, sums: Ints, gap: int) -> Ints:
    """Each `(y, x)` for the vault's top left, in row order. `sums` count what is taken, padded."""
    (height, width), (rows, columns) = glyphs.shape, site.taken.shape
    # A doorway needs a passage in front of it, inside the map's outer wall.
    is_open = ~site.table.rock[glyphs]
    edges = is_open[-1], is_open[:, 0], is_open[0], is_open[:, -1]
    south, west, north, east = ((2 + gap * (gap > 1)) * edge.any() for edge in edges)
    if north + height + south > rows or west + width + east > columns:
        return np.empty((0, 2), np.int32)
    down, across = height + 2 * gap, width + 2 * gap
    inside = sums[down:, across:] - sums[:-down, across:] - sums[down:, :-across]
    is_free = inside + sums[:-down, :-across] == 0
    is_free = is_free[north : rows - height - south + 1, west : columns - width - east + 1]
    return (np.argwhere(is_free) + np.array([north, west])).astype(np.int32)


def _clear_of_start(site: Site, glyphs: Bytes, spots: Ints) -> Ints:
    """Those beyond the safe distance from a drawn start, if there are any."""
    for start in np.argwhere(site.glyphs == START):
        steps = np.maximum(np.maximum(spots - start, start - spots - glyphs.shape + 1), 0).sum(1)
        if steps.max() > site.safe_distance:
            spots = spots[steps > site.safe_distance]
    return spots


def _in_step(site: Site, glyphs: Bytes, spots: Ints) -> Ints:
    """Those where most doorways lie on the generator's lines, and then where the walls do."""
    pitch, first = site.grain
    for axis in range(2 if pitch > 1 else 0):
        lines = [way[axis] for way in ways_in(glyphs, site.table) if way.direction % 2 == axis]
        votes = np.bincount((first[axis] - np.array([1, *lines, *lines])) % pitch, minlength=pitch)
        merit = votes[spots[:, 1 - axis] % pitch]
        spots = spots[merit == merit.max()]
    return spots


def _pick(site: Site, glyphs: Bytes, spots: Ints, dice: Rng) -> Ints:
    """Vaults keep apart, and from a drawn start. One with an end of the level keeps far off."""
    has_end = np.isin(glyphs, (START, EXIT)).any()
    thrown = spots[
        [dice.below(len(spots)) for _ in range(_THROWS_FOR_AN_END if has_end else _THROWS)]
    ]
    others = np.argwhere((site.glyphs == START) | (site.glyphs == EXIT)).tolist()
    if not has_end:
        others += [[each.y + each.height // 2, each.x + each.width // 2] for each in site.placed]
    elif not others:
        others = [[side // 2 for side in site.glyphs.shape]]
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
