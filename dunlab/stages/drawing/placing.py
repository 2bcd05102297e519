"""Chooses which vaults a seed uses, and where they go. This comes before the map is carved."""

from dataclasses import dataclass, field
from typing import NamedTuple

from dunlab.core.arrays import (
    NO_LIMIT,
    Ints,
    Mask,
    count_true,
    counting,
    first_true,
    look_up,
    new_ints,
    new_longs,
    stable_order,
)
from dunlab.core.errors import Shortfall, quoted
from dunlab.core.grid import EAST, NOWHERE, WEST, cell_at, summed_area, x_of, y_of
from dunlab.core.jit import kernel
from dunlab.core.regions import region_with
from dunlab.core.rng import FOR_VAULTS, Stream, derive, draw_below, open_stream, shuffle
from dunlab.core.subset import python_only
from dunlab.core.wording import counted
from dunlab.model.draft import Draft, Point
from dunlab.model.drawing import FLOOR_GLYPH, UNDECIDED_GLYPH, read_sketch
from dunlab.model.drawn import PlacedVault, place_of
from dunlab.model.own_pieces import own_rules
from dunlab.model.tiles import MOST_LOCKS, ONE_WAY_DOOR
from dunlab.stages.drawing.glyphs import (
    EXIT_GLYPH,
    FIRST_DOOR_GLYPH,
    FIRST_KEY_GLYPH,
    GLYPH_COUNT,
    START_GLYPH,
    legend_for,
)
from dunlab.stages.drawing.poses import (
    ANY_WAY,
    ROLE_LOCK,
    Pose,
    Template,
    pose_of,
    sides_with,
    strange_glyphs,
    templates_in,
)
from dunlab.stages.drawing.settings import DrawingSettings
from dunlab.stages.drawing.spots import PassageGrid, best_spots, request_for

_GAPS = (5, 3, 1)  # A vault has the widest of these gaps round it that there is room for.
_THROWS, _THROWS_FOR_AN_END = 3, 12  # Of so many random places, the loneliest is taken.
_MOST_NAMED = 3  # vaults in one warning

# How the placing of one vault can end.
_PLACED, _NO_ROOM, _NO_FREE_LOCK, _USED_UP = range(4)


class Miss(NamedTuple):
    """A vault that cannot be placed, or not again."""

    template: Template
    reason: int
    is_repeat: bool


@dataclass(eq=False)
class Board:
    """The map, in framed grids, while vaults are put on it."""

    glyphs: Ints
    taken: Mask
    vault_of: Ints
    stride: int
    grid: PassageGrid
    safe_distance: int
    is_packed: bool  # Vaults fill the map from a corner, and are not spread out.
    stream: Stream
    start: int = NOWHERE
    exit: int = NOWHERE
    exit_vault: int = 0  # as in `Drawn`
    shared_locks: int = 0  # the set of locks whose letters mean the same all over the map
    free_locks: list[int] = field(default_factory=list)  # counted from 0
    placed: list[PlacedVault] = field(default_factory=list)
    wanted: int = 0
    misses: list[Miss] = field(default_factory=list)  # those worth telling the designer


def place_vaults(draft: Draft, settings: DrawingSettings, glyphs: Ints) -> Board:
    """Put vaults on a copy of the glyphs. If they do not all fit when spread out, pack them."""
    templates = templates_in(settings.vaults, own_rules(settings), draft.body_size)
    warn_of_templates(draft, templates, glyphs, settings.shared_locks)
    board = _new_board(draft, settings, glyphs, False)
    _place_all(board, templates, settings.vault_count)
    if _complaints(board):
        packed = _new_board(draft, settings, glyphs, True)
        _place_all(packed, templates, settings.vault_count)
        more = len(packed.placed) - len(board.placed)
        if more > 0 or (more == 0 and _complaints(packed) < _complaints(board)):
            board = packed
    _warn_of_misses(draft, board)
    return board


def _new_board(draft: Draft, settings: DrawingSettings, glyphs: Ints, is_packed: bool) -> Board:
    """What drawn rock cuts off from the start, or from most of the map, counts as taken."""
    start = first_true(glyphs == START_GLYPH)
    may_pass = look_up(legend_for(own_rules(settings)).may_pass, glyphs)
    is_free = (glyphs == UNDECIDED_GLYPH) & region_with(may_pass, draft.stride, start)
    board = Board(
        glyphs.copy(),
        (glyphs != 0) & ~is_free,
        new_ints(draft.size),
        draft.stride,
        draft.generator.passage_grid(draft, settings),
        settings.safe_distance,
        is_packed,
        open_stream(derive(draft.seed, FOR_VAULTS)),
    )
    board.start, board.exit = start, first_true(glyphs == EXIT_GLYPH)
    if settings.shared_locks:
        board.shared_locks = _lone_letters(glyphs)
        for template in templates_in(settings.vaults, own_rules(settings), draft.body_size):
            board.shared_locks |= _lone_letters(template.sketches[0].glyphs)
    used = _letters(glyphs, FIRST_DOOR_GLYPH) | _letters(glyphs, FIRST_KEY_GLYPH)
    used |= board.shared_locks
    for lock in range(MOST_LOCKS):
        if not used >> lock & 1:
            board.free_locks.append(lock)
    return board


@kernel
def _letters(glyphs: Ints, first: int) -> int:
    """A bit for each lock whose letter, counted from the `first`, is among the glyphs."""
    bits = 0
    for glyph in glyphs:
        if first <= glyph < first + MOST_LOCKS:
            bits |= 1 << (glyph - first)
    return bits


def _lone_letters(glyphs: Ints) -> int:
    """The locks that have a door here and no key, or a key and no door."""
    return _letters(glyphs, FIRST_DOOR_GLYPH) ^ _letters(glyphs, FIRST_KEY_GLYPH)


def _own_locks(board: Board, pose: Pose) -> list[int]:
    """The door glyphs of the vault's locks that need numbers of their own."""
    doors: list[int] = []
    for door in pose.lock_glyphs:
        if door == ROLE_LOCK or not board.shared_locks >> (door - FIRST_DOOR_GLYPH) & 1:
            doors.append(door)
    return doors


def _complaints(board: Board) -> int:
    """How much there is to say against a board. It is 0 if all went well."""
    if len(board.placed) == board.wanted and not board.misses:
        return 0
    return 1 + min(len(board.misses), _MOST_NAMED)


def _place_all(board: Board, templates: list[Template], count: int) -> None:
    """Go through the vaults again and again, each time in a new order with the required first."""
    left = _usable(templates)
    for index in left:
        board.wanted += templates[index].is_required
    board.wanted = max(board.wanted, count) if left else 0
    later_misses: list[Miss] = []
    while left and len(board.placed) < board.wanted:
        is_repeat = len(board.placed) > 0
        shuffle(board.stream, left)
        left = _required_first(templates, left)
        for index in left.copy():
            if len(board.placed) == board.wanted:
                break
            template = templates[index]
            outcome = _place(board, template)
            if outcome == _PLACED and template.has_an_end:
                outcome = _USED_UP
            if outcome != _PLACED:
                misses = later_misses if is_repeat or outcome == _USED_UP else board.misses
                misses.append(Miss(template, outcome, is_repeat))
                left.remove(index)
    if len(board.placed) < board.wanted:
        board.misses.extend(later_misses)


def _usable(templates: list[Template]) -> list[int]:
    """The indices of the vaults that have a way in. A repeated vault gets its first's index."""
    usable: list[int] = []
    for template in templates:
        if pose_of(template, 0, ANY_WAY).doorways:
            first = 0
            while not _are_alike(templates[first], template):
                first += 1
            usable.append(first)
    return usable


def _are_alike(one: Template, other: Template) -> bool:
    is_same_text = one.text.heading == other.text.heading and one.text.rows == other.text.rows
    return is_same_text and one.name == other.name


def _required_first(templates: list[Template], order: list[int]) -> list[int]:
    required: list[int] = []
    others: list[int] = []
    for index in order:
        group = required if templates[index].is_required else others
        group.append(index)
    required.extend(others)
    return required


def _place(board: Board, template: Template) -> int:
    """Try each orientation with the widest gap, then each with the next, and say how that ends."""
    orientations = _orientations_to_try(board, template)
    sums = summed_area(board.taken, board.stride)
    poses: list[Pose] = []
    for choice in range(len(_GAPS) - 1 if board.is_packed else 0, len(_GAPS)):
        for index in range(len(orientations)):
            if index == len(poses):
                poses.append(_choose_pose(board.stream, template, orientations[index]))
            pose = poses[index]
            if len(_own_locks(board, pose)) > len(board.free_locks):
                return _NO_FREE_LOCK
            request = request_for(pose, _GAPS[choice], board.grid)
            spots = best_spots(sums, board.stride, request, board.start, board.safe_distance)
            if len(spots):
                spot = int(spots[0]) if board.is_packed else _loneliest(board, pose, spots)
                _put(board, template, pose, spot)
                return _PLACED
    return _NO_ROOM


def _orientations_to_try(board: Board, template: Template) -> list[int]:
    order: list[int] = []
    for orientation in range(len(template.sketches)):
        order.append(orientation)
    shuffle(board.stream, order)
    if not board.is_packed:
        return order
    # Packing fills rows, so the narrowest goes first. An open side needs two more tiles.
    widths = new_longs(len(order))
    for place in range(len(order)):
        sketch = template.sketches[order[place]]
        sides = sides_with(sketch, template.legend.floor)
        widths[place] = sketch.width + 2 * (sides >> WEST & 1) + 2 * (sides >> EAST & 1)
    narrowest_first: list[int] = []
    for index in stable_order(widths):
        narrowest_first.append(order[index])
    return narrowest_first


def _choose_pose(stream: Stream, template: Template, orientation: int) -> Pose:
    pose = pose_of(template, orientation, ANY_WAY)
    if not template.has_one_way_in:
        return pose
    # The only way in has to be the way out too, so it is a one-way door only if they all are.
    way_in = draw_below(stream, len(pose.doorways))
    for _ in pose.doorways:
        doorway = pose.doorways[way_in]
        glyph = pose.sketch.glyphs[cell_at(doorway.x, doorway.y, pose.sketch.width + 2)]
        if template.legend.kinds[glyph] == ONE_WAY_DOOR:
            way_in = (way_in + 1) % len(pose.doorways)
    return pose_of(template, orientation, way_in)


def _loneliest(board: Board, pose: Pose, spots: Ints) -> int:
    """Vaults keep away from each other and from the ends. One that holds an end keeps far off."""
    stride = board.stride
    has_end = (pose.has_start and not board.start) or (pose.has_exit and not board.exit)
    others: list[Point] = []
    for end in (board.start, board.exit):
        if end != NOWHERE:
            others.append(Point(x_of(end, stride), y_of(end, stride)))
    if not has_end:
        for vault in board.placed:
            others.append(Point(vault.x + vault.width // 2, vault.y + vault.height // 2))
    elif not others:
        others.append(Point((stride - 2) // 2, (len(board.glyphs) // stride - 2) // 2))
    best, widest = NOWHERE, -1
    for _ in range(_THROWS_FOR_AN_END if has_end else _THROWS):
        spot = int(spots[draw_below(board.stream, len(spots))])
        x = x_of(spot, stride) + pose.sketch.width // 2
        y = y_of(spot, stride) + pose.sketch.height // 2
        apart = NO_LIMIT
        for other in others:
            apart = min(apart, abs(x - other.x) + abs(y - other.y))
        if apart > widest:
            best, widest = spot, apart
    return best


def _put(board: Board, template: Template, pose: Pose, spot: int) -> None:
    """The vault's locks take numbers that are still free, and it adds no second start or exit."""
    becomes = counting(GLYPH_COUNT)
    for door in _own_locks(board, pose):
        lock = board.free_locks[0]
        board.free_locks.remove(lock)
        becomes[door] = FIRST_DOOR_GLYPH + lock
        if door != ROLE_LOCK:
            becomes[door - FIRST_DOOR_GLYPH + FIRST_KEY_GLYPH] = FIRST_KEY_GLYPH + lock
    becomes[START_GLYPH] = FLOOR_GLYPH if board.start else START_GLYPH
    becomes[EXIT_GLYPH] = FLOOR_GLYPH if board.exit else EXIT_GLYPH
    sketch, stride = pose.sketch, board.stride
    x, y = x_of(spot, stride), y_of(spot, stride)
    heading = template.text.heading
    board.placed.append(PlacedVault(template.name, x, y, sketch.width, sketch.height, heading))
    cells = _stamp(board.glyphs, board.taken, stride, spot, sketch.glyphs, sketch.width, becomes)
    _number_floor(board.vault_of, cells, board.glyphs, template.legend.floor, len(board.placed))
    if pose.is_exit_ours and board.exit == NOWHERE:
        board.exit_vault = len(board.placed)
    if pose.has_start or pose.has_exit:
        board.start = first_true(board.glyphs == START_GLYPH)
        board.exit = first_true(board.glyphs == EXIT_GLYPH)


@kernel
def _stamp(
    glyphs: Ints, taken: Mask, stride: int, spot: int, vault: Ints, width: int, becomes: Ints
) -> Ints:
    """Copy a vault's glyphs on to the map, and return the cells that it covers."""
    height = len(vault) // (width + 2) - 2
    cells = new_ints(width * height)
    for y in range(height):
        for x in range(width):
            cell, glyph = spot + y * stride + x, vault[cell_at(x, y, width + 2)]
            glyphs[cell], taken[cell], cells[y * width + x] = becomes[glyph], True, cell
            if glyph in (START_GLYPH, EXIT_GLYPH):
                becomes[glyph] = FLOOR_GLYPH
    return cells


@kernel
def _number_floor(vault_of: Ints, cells: Ints, glyphs: Ints, is_floor: Mask, number: int) -> None:
    for cell in cells:
        vault_of[cell] = number if is_floor[glyphs[cell]] else 0


@python_only
def warn_of_templates(
    draft: Draft, templates: list[Template], glyphs: Ints, shares_locks: bool
) -> None:
    faults = []
    for template in templates:
        subject, sketch = f"{quoted(template.name)} in `vaults`", read_sketch(template.text.rows)
        if cell := first_true(strange_glyphs(sketch.glyphs, template.legend)):
            letter, place = chr(sketch.glyphs[cell]), place_of(cell, sketch.width + 2)
            faults.append(f"{subject} has {letter!r} at {place}, which is no piece's letter.")
        if not pose_of(template, 0, ANY_WAY).doorways:
            faults.append(
                f"{subject} is sealed, so it is left out: put floor or a door on its edge."
            )
        elif template.holds_exit and count_true(glyphs == EXIT_GLYPH):
            faults.append(f"{subject} cannot hold the exit, as `drawing` has one.")
    keys_alone = doors_alone = 0
    for each in (glyphs, *(template.sketches[0].glyphs for template in templates)):
        keys_alone |= _lone_letters(each) & _letters(each, FIRST_KEY_GLYPH)
        doors_alone |= _lone_letters(each) & _letters(each, FIRST_DOOR_GLYPH)
    if keys_alone & doors_alone and not shares_locks:
        faults.append(
            "A key opens doors in its own vault alone, unless you turn on `shared_locks`."
        )
    for fault in faults[:_MOST_NAMED]:
        draft.warn(Shortfall.VAULTS, fault)


@python_only
def _warn_of_misses(draft: Draft, board: Board) -> None:
    if _complaints(board):
        outcome = f"Placed {len(board.placed)} of {counted(board.wanted, 'vault')}."
        reasons = map(_reason_for, board.misses[:_MOST_NAMED])
        remedy = "Lower `vault_count`, or raise `width` and `height`."
        draft.warn(Shortfall.VAULTS, " ".join([outcome, *reasons, remedy]))


def _reason_for(miss: Miss) -> str:
    name, sketch = quoted(miss.template.name), miss.template.sketches[0]
    if miss.reason == _USED_UP:
        return f"{name} holds a start or exit, so it is used once."
    subject = f"Another {name}" if miss.is_repeat else name
    if miss.reason == _NO_FREE_LOCK:
        return f"{subject} would make more than {MOST_LOCKS} locks."
    return f"{subject} ({sketch.width} x {sketch.height}) does not fit."
