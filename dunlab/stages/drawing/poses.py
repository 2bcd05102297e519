"""Makes a vault ready to be put down: turned, mirrored and fitted for its roles.

All of this depends on the recipe alone, so Python works it out once for all seeds.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from dunlab.core.arrays import NO_LIMIT, Ints, Mask, cells_where, count_true, look_up
from dunlab.core.grid import EAST, NORTH, SOUTH, WEST, beside, cell_at, neighbours, x_of, y_of
from dunlab.core.regions import region_with
from dunlab.model.drawing import FLOOR_GLYPH, ROCK_GLYPH, UNDECIDED_GLYPH, Sketch, read_sketch
from dunlab.model.own_pieces import OwnRule
from dunlab.model.tiles import MOST_LOCKS
from dunlab.model.vaults import (
    NO_MIRRORING,
    NO_TURNING,
    REQUIRED,
    VaultRole,
    VaultText,
    name_in,
    options_in,
    split_vaults,
)
from dunlab.stages.drawing.doorways import find_doorways, gap_width
from dunlab.stages.drawing.glyphs import (
    DOOR_GLYPH,
    EXIT_GLYPH,
    FIRST_DOOR_GLYPH,
    FIRST_KEY_GLYPH,
    ONE_WAY_GLYPHS,
    START_GLYPH,
    Legend,
    legend_for,
    mirrored,
    padded,
    trimmed,
    turned,
)

# This glyph stands for the lock of a vault's role until it gets a number. No piece has it.
ROLE_LOCK = 1
ANY_WAY = -1  # in place of a doorway's number, for a vault that keeps them all


class Doorway(NamedTuple):
    x: int
    y: int
    direction: int  # the way out


@dataclass(frozen=True, eq=False)
class Template:
    """A vault, with each way in which it may be turned."""

    name: str
    text: VaultText
    legend: Legend
    body: int  # the side of the player's square
    sketches: list[Sketch]
    is_required: bool
    is_locked: bool
    has_one_way_in: bool
    holds_exit: bool
    has_an_end: bool  # It has a start or an exit, and so is used only once.


@dataclass(frozen=True, eq=False)
class Pose:
    """A vault as it would be put down."""

    sketch: Sketch
    doorways: list[Doorway]
    open_sides: int  # a bit for each direction in which its edge is not all rock
    lock_glyphs: list[int]  # the door glyph of each lock that it uses
    has_start: bool
    has_exit: bool
    is_exit_ours: bool  # The role asked for it, and the designer drew none.


@lru_cache(maxsize=16)
def templates_in(vaults: str, rules: tuple[OwnRule, ...], body: int = 1) -> list[Template]:
    templates: list[Template] = []
    for text in split_vaults(vaults):
        name, options = name_in(text.heading), options_in(text.heading)
        is_locked, holds_exit = VaultRole.LOCKED in options, VaultRole.EXIT in options
        sketch = trimmed(read_sketch(text.rows))
        clear_strange_glyphs(sketch.glyphs, legend_for(rules))
        template = Template(
            name if name else f"Vault {len(templates) + 1}",
            text,
            legend_for(rules),
            body,
            _orientations(sketch, NO_TURNING not in options, NO_MIRRORING not in options),
            REQUIRED in options,
            is_locked,
            is_locked or VaultRole.DEAD_END in options,
            holds_exit,
            holds_exit or _has(sketch, START_GLYPH) or _has(sketch, EXIT_GLYPH),
        )
        templates.append(template)
    return templates


def strange_glyphs(glyphs: Ints, legend: Legend) -> Mask:
    """Where there is a letter that no piece has."""
    is_bare = legend.floor & (legend.kinds == 0) & (legend.surfaces == 0)
    strange: Mask = look_up(is_bare, glyphs) & (glyphs != FLOOR_GLYPH)
    return strange


def clear_strange_glyphs(glyphs: Ints, legend: Legend) -> None:
    for cell in cells_where(strange_glyphs(glyphs, legend)):
        glyphs[cell] = FLOOR_GLYPH


def _orientations(sketch: Sketch, turns: bool, mirrors: bool) -> list[Sketch]:
    found: list[Sketch] = []
    for side in range(2 if mirrors else 1):
        found.append(mirrored(sketch) if side else sketch)
        for _ in range(3 if turns else 0):
            found.append(turned(found[len(found) - 1]))
    return found


@lru_cache(maxsize=1024)
def pose_of(template: Template, orientation: int, way_in: int) -> Pose:
    """The vault with an exit if it must hold one, and with all but that doorway walled up."""
    sketch, legend = padded(template.sketches[orientation], 0), template.legend
    if way_in != ANY_WAY:
        doorway = pose_of(template, orientation, ANY_WAY).doorways[way_in]
        sketch = _with_one_way_in(sketch, template, doorway)
    is_exit_ours = template.holds_exit and not _has(sketch, EXIT_GLYPH)
    if is_exit_ours:
        _add_exit(sketch)
    locks: list[int] = []
    for lock in range(MOST_LOCKS):
        if _has(sketch, FIRST_DOOR_GLYPH + lock) or _has(sketch, FIRST_KEY_GLYPH + lock):
            locks.append(FIRST_DOOR_GLYPH + lock)
    if _has(sketch, ROLE_LOCK):
        locks.append(ROLE_LOCK)
    has_start, has_exit = _has(sketch, START_GLYPH), _has(sketch, EXIT_GLYPH)
    open_sides = sides_with(sketch, ~legend.rock)
    doorways = _ways_in(sketch, legend, template.body)
    return Pose(sketch, doorways, open_sides, locks, has_start, has_exit, is_exit_ours)


def sides_with(sketch: Sketch, table: Mask) -> int:
    """A bit for each direction in which the sketch's edge has a glyph of the table."""
    sides, glyphs, stride = 0, sketch.glyphs, sketch.width + 2
    for x in range(sketch.width):
        sides |= int(table[glyphs[cell_at(x, sketch.height - 1, stride)]]) << SOUTH
        sides |= int(table[glyphs[cell_at(x, 0, stride)]]) << NORTH
    for y in range(sketch.height):
        sides |= int(table[glyphs[cell_at(0, y, stride)]]) << WEST
        sides |= int(table[glyphs[cell_at(sketch.width - 1, y, stride)]]) << EAST
    return sides


def _has(sketch: Sketch, glyph: int) -> bool:
    return count_true(sketch.glyphs == glyph) > 0


def _outside(roomy: Sketch, passable: Mask) -> Mask:
    """The cells of a padded sketch that can be reached from its margin."""
    return region_with(passable, roomy.width + 2, cell_at(0, 0, roomy.width + 2))


def _ways_in(sketch: Sketch, legend: Legend, body: int) -> list[Doorway]:
    """Its doorways or, if it has none, each side of a tile that lies open.

    Those that are too narrow for the body count only if there are no others.
    """
    roomy = padded(sketch, 1)
    glyphs, stride = roomy.glyphs, roomy.width + 2
    passable, rock = look_up(legend.passable, glyphs), look_up(legend.rock, glyphs)
    outside = _outside(roomy, glyphs == UNDECIDED_GLYPH)
    found = find_doorways(passable, rock, outside, stride, body, False)
    if len(found) == 0:
        found = find_doorways(passable, rock, outside, stride, body, True)
    wide: list[Doorway] = []
    narrow: list[Doorway] = []
    for doorway in found:
        cell, direction = int(doorway) >> 2, int(doorway) & 3
        width = gap_width(passable, cell, stride if direction % 2 else 1, body)
        group = wide if width == body else narrow
        group.append(Doorway(x_of(cell, stride) - 1, y_of(cell, stride) - 1, direction))
    return wide if wide else narrow


def _add_exit(sketch: Sketch) -> None:
    """Put it on the bare floor that is nearest the middle, if there is any."""
    best, nearest, stride = 0, NO_LIMIT, sketch.width + 2
    for cell in cells_where(sketch.glyphs == FLOOR_GLYPH):
        across = 2 * x_of(int(cell), stride) + 1 - sketch.width
        down = 2 * y_of(int(cell), stride) + 1 - sketch.height
        if across * across + down * down < nearest:
            best, nearest = int(cell), across * across + down * down
    if best:
        sketch.glyphs[best] = EXIT_GLYPH


def _with_one_way_in(sketch: Sketch, template: Template, doorway: Doorway) -> Sketch:
    """The other ways are walled up from outside, so that the vault itself stays whole."""
    roomy, legend = padded(sketch, 2), template.legend
    glyphs, stride = roomy.glyphs, roomy.width + 2
    by_floor = beside(look_up(legend.floor, glyphs), stride)
    for direction in range(4):
        for door in cells_where(glyphs == ONE_WAY_GLYPHS[direction]):
            by_floor[neighbours(int(door), stride)[direction]] = False  # A way out is no way in.
    for wall in cells_where(by_floor & _outside(roomy, glyphs == UNDECIDED_GLYPH)):
        glyphs[wall] = ROCK_GLYPH
    cell = cell_at(doorway.x + 2, doorway.y + 2, stride)
    out, side = neighbours(0, stride)[doorway.direction], stride if doorway.direction % 2 else 1
    width = gap_width(look_up(legend.passable, glyphs), cell, side, template.body)
    holds_door = legend.rock[glyphs[cell + width * side]] and legend.rock[glyphs[cell - side]]
    for tile in range(width):
        holds_door = holds_door and glyphs[cell + tile * side] in (FLOOR_GLYPH, DOOR_GLYPH)
    if not holds_door:
        # The way in gets a short passage of its own, in which a door can stand.
        cell += out
        for post in (cell + width * side, cell - side):
            if glyphs[post] == UNDECIDED_GLYPH:
                glyphs[post] = ROCK_GLYPH
    for tile in range(width):
        opening = cell + tile * side
        if holds_door:
            glyphs[opening + out] = UNDECIDED_GLYPH
        else:
            glyphs[opening] = FLOOR_GLYPH
        if template.is_locked:
            glyphs[opening] = ROLE_LOCK
    return trimmed(roomy)
