"""Reads a floor before it is furnished, and tags each cell that the start can reach."""

from typing import NamedTuple

from dunlab.areas.division import NO_AREA, Division
from dunlab.areas.graph import DEAD_END, SIDE_BRANCH, START_AREA, Graph
from dunlab.core.arrays import Bytes, Ints, Mask, cells_where, new_ints, scratch
from dunlab.core.connectivity import solid_sets, would_cut
from dunlab.core.grid import CLASS_OF_SIDES, NOWHERE, neighbours
from dunlab.core.jit import inner, kernel
from dunlab.core.rng import roll
from dunlab.core.walks import SOLID, UNREACHED, forget, spread_from, step_back, unwalked
from dunlab.model.tiles import DOOR
from dunlab.stages.furnish import tags as tag
from dunlab.stages.furnish.areas import Areas
from dunlab.stages.furnish.interior import Interior

_SHORTEST_WAY_ROUND = 12  # A door is pointless if its two sides are fewer steps apart without it.
_SHORTEST_WALL = 3  # A shorter wall has no middle.
_FIXED = tag.SAFE - 1  # No lock or piece changes these tags.


class TaggedFloor(NamedTuple):
    tags: Ints
    solids: Ints  # the `solid_sets` of what is walkable
    steps: Ints  # It is `unwalked`, and whoever spreads on it must forget again.
    queue: Ints
    cells: Ints  # as in `Division`
    first_cell: Ints
    area_of: Ints


@kernel
def tag_floor(
    interior: Interior, division: Division, graph: Graph, unsafe: Ints, safe_distance: int
) -> TaggedFloor:
    """Give each cell the tags of its shape and its area, and mark entrances and the way."""
    area_of, is_room, cells, first_cell = division
    floor, sides, steps, on_border = interior.floor, interior.sides, interior.steps, graph.on_border
    tags = new_ints(len(floor))
    for area in range(len(is_room)):
        if steps[cells[first_cell[area]]] < 0:
            continue
        role = graph.role[area]
        shared = tag.IN_ROOM * is_room[area] | tag.ASIDE * (role >= SIDE_BRANCH)
        shared |= tag.IN_DEAD_END * (role == DEAD_END)
        shared |= tag.SAFE * (role == START_AREA and unsafe[area] == 0)
        for index in range(first_cell[area], first_cell[area + 1]):
            cell = cells[index]
            found = shared | 1 << CLASS_OF_SIDES[sides[cell]] & tag.SHAPES
            found |= tag.SAFE if steps[cell] <= safe_distance else 0
            tags[cell] = found | (tag.ENTRANCE if on_border[cell] else 0)
    for cell in interior.way:
        tags[cell] |= tag.ON_WAY
    solids, queue = solid_sets(floor, interior.stride), scratch(len(floor))
    return TaggedFloor(tags, solids, unwalked(floor), queue, cells, first_cell, area_of)


@kernel
def tag_doorways(
    interior: Interior, tagged: TaggedFloor, is_room: Mask, door_limit: int, has_locks: bool
) -> None:
    """Mark the doorways, those that deserve a door, and the passages that a lock could bar."""
    tags, stride = tagged.tags, interior.stride
    for cell in tagged.cells:
        if not tags[cell] & tag.PASSAGE:
            continue
        inward = 0
        if tags[cell] & tag.ENTRANCE:
            inward = _step_into_room(tagged.area_of, is_room, stride, cell)
        is_cut = (has_locks or inward != 0) and would_cut(
            interior.floor, tagged.solids, stride, cell
        )
        tags[cell] |= tag.CUT * is_cut | tag.DOORWAY * (inward != 0)
        if inward and roll(interior.seed, DOOR, cell) < door_limit:
            is_useful = is_cut or not _has_way_round(
                tagged.steps, tagged.queue, stride, cell, inward
            )
            tags[cell] |= tag.DOOR_SPOT * is_useful


@kernel
def tag_rooms(
    interior: Interior, tagged: TaggedFloor, areas: Areas, first_link: Ints, torch_spacing: int
) -> None:
    """Mark each room's centre and walls, and the doorway at which it could be hidden."""
    tags, cells, first_cell = tagged.tags, tagged.cells, tagged.first_cell
    steps, stride = interior.steps, interior.stride
    # Where two rooms touch, a wall or a centre reaches only into areas that were read before.
    read = new_ints(len(tags))
    for area in range(len(areas.is_room)):
        first, end = first_cell[area], first_cell[area + 1]
        entry = cells[first]
        if steps[entry] < 0:
            continue
        for index in range(first, end):
            read[cells[index]] = tags[cells[index]]
            entry = cells[index] if steps[cells[index]] < steps[entry] else entry
        if not areas.is_room[area]:
            continue
        _tag_centre(read, cells, first, end, stride)
        ahead = entry - step_back(steps, stride, entry)
        for index in range(first, end):
            if interior.sides[cells[index]]:
                far = ahead if ahead else -stride
                _tag_walls_from(read, interior.sides, stride, cells[index], far, torch_spacing)
        if areas.role[area] == DEAD_END:
            spot = _secret_spot(interior, tags, tagged.area_of, first_link, entry)
            tags[spot] |= tag.SECRET_SPOT * (spot != NOWHERE)
            areas.hidden_by[area] = spot
    for area in range(len(areas.is_room)):
        present = 0
        for index in range(first_cell[area], first_cell[area + 1]):
            tags[cells[index]] |= read[cells[index]]
            present |= tags[cells[index]]
        areas.lacks[area] = _FIXED & ~present


@kernel
def add_tag(tags: Ints, mask: Mask, added: int) -> None:
    for cell in cells_where(mask):
        tags[cell] |= added


@inner
def _step_into_room(area_of: Ints, is_room: Mask, stride: int, cell: int) -> int:
    """A step that leads out of a cell's area and into a room, or 0."""
    for step in neighbours(0, stride):
        other = area_of[cell + step]
        if other != area_of[cell] and other != NO_AREA and is_room[other]:
            return step
    return 0


@inner
def _has_way_round(steps: Ints, queue: Ints, stride: int, door: int, inward: int) -> bool:
    """The search begins outside the room, where there is less floor to walk."""
    steps[door] = SOLID
    reached = spread_from(steps, stride, queue, door - inward, _SHORTEST_WAY_ROUND - 1)
    has_way = steps[door + inward] >= 0
    forget(steps, queue, reached)
    steps[door] = UNREACHED
    return bool(has_way)


@inner
def _tag_centre(tags: Ints, cells: Ints, first: int, end: int, stride: int) -> None:
    """Tag the one, two or four open cells in the middle of the box round a room."""
    left, right, row_start = stride, 0, cells[first] // stride * stride
    for index in range(first, end):
        # The cells are in row order and leave out no row, which spares a division for each.
        row_start += stride if cells[index] - row_start >= stride else 0
        left, right = min(left, cells[index] - row_start), max(right, cells[index] - row_start)
    across, down = left + right, cells[first] // stride + cells[end - 1] // stride
    for y in range(down // 2, (down + 1) // 2 + 1):
        for x in range(across // 2, (across + 1) // 2 + 1):
            if tags[y * stride + x] & tag.OPEN:
                tags[y * stride + x] |= tag.CENTRE


@inner
def _tag_walls_from(
    tags: Ints, sides: Bytes, stride: int, first: int, far: int, torch_spacing: int
) -> None:
    """Tag each straight wall that begins at a room's cell. `far` is the step into its far wall."""
    # Walls to the south and north run on from the west, and the others from the north.
    running = _walls(tags, sides, first - 1) & 5 | _walls(tags, sides, first - stride) & 10
    beginning = sides[first] & ~running
    for side in range(4 if beginning else 0):
        if not beginning >> side & 1:
            continue
        along, length = stride if side & 1 else 1, 1
        while _walls(tags, sides, first + length * along) >> side & 1:
            length += 1
        before, after = tags[first - along], tags[first + length * along]
        # A short wall with floor past both its ends is only the side of a pillar.
        if length >= _SHORTEST_WALL or not (before and after):
            extra = tag.FAR_WALL if neighbours(0, stride)[side] == far else 0
            _tag_wall(tags, first, along, length, extra, torch_spacing)


@inner
def _tag_wall(tags: Ints, first: int, along: int, length: int, extra: int, spacing: int) -> None:
    for place in range(length):
        tags[first + place * along] |= extra | tag.ALTERNATE * (min(place, length - 1 - place) & 1)
    if length >= _SHORTEST_WALL:
        tags[first + length // 2 * along] |= tag.MIDDLE
    torches = (length + 1) // spacing if spacing else 0
    for torch in range(torches):
        inward = (2 * min(torch, torches - 1 - torch) + 1) * length // (2 * torches)
        spot = inward if 2 * torch < torches else length - 1 - inward
        tags[first + spot * along] |= tag.TORCH_SPOT


@inner
def _walls(tags: Ints, sides: Bytes, cell: int) -> int:
    """A cell's solid sides, if it is in a room."""
    return int(sides[cell]) if tags[cell] & tag.IN_ROOM else 0


@inner
def _secret_spot(
    interior: Interior, tags: Ints, area_of: Ints, first_link: Ints, entry: int
) -> int:
    """Walk out of a dead end, and on down a corridor that leads nowhere else, to its last doorway.

    # . . #     # . . #
    # . . a . . b . . #      To hide the room on the right, `a` is better than `b`, because a
    # . . #     # . . #      corridor that ends at a wall would give it away.
    """
    steps, stride, doorway = interior.steps, interior.stride, tag.DOORWAY | tag.CUT
    spot, cell = NOWHERE, step_back(steps, stride, entry)
    outer = area_of[cell]
    leads_on = first_link[outer + 1] - first_link[outer] != 2 or tags[cell] & tag.IN_ROOM != 0
    while area_of[cell] == outer and steps[cell] > 0:
        spot = cell if tags[cell] & doorway == doorway else spot
        if not interior.floor[cell]:
            # The walk leads over a jamb, so the doorway is beside it.
            for near in neighbours(cell, stride):
                spot = near if tags[near] & doorway == doorway else spot
        if leads_on:
            break
        cell = step_back(steps, stride, cell)
    return spot
