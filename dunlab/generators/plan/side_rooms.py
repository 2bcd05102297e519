"""Side rooms are dead ends that are added to a plan: the extra rooms, and vaults that it omits."""

from typing import NamedTuple

from dunlab.core.arrays import new_ints
from dunlab.core.rng import Stream, draw, draw_below, shuffle, threshold
from dunlab.generators.plan.casting import Cast, poses_for, shape_mould, vault_mould
from dunlab.generators.plan.graph import NO_ROOM, OPEN, SECRET, SMALL
from dunlab.generators.plan.ground import Wish
from dunlab.generators.plan.layout import PER_SIDE_ROOM, Layout, Shape, dig, put_near
from dunlab.generators.plan.settings import PlanSettings

NO_VAULT = -1


class SideRoom(NamedTuple):
    vault: int  # its place among the cast's spare vaults
    kind: int  # of its link


def side_rooms_for(
    cast: Cast, settings: PlanSettings, locks: list[int], stream: Stream
) -> list[SideRoom]:
    """A vault that asks to be locked takes one of the free `locks`, while there are any."""
    rooms: list[SideRoom] = []
    for vault in _vaults_to_place(cast, settings.vault_count, stream):
        rooms.append(
            SideRoom(vault, locks.pop() if cast.spare[vault].is_locked and locks else OPEN)
        )
    for _ in range(settings.extra_rooms):
        is_secret = draw(stream) < threshold(settings.secret_chance)
        rooms.append(SideRoom(NO_VAULT, SECRET if is_secret else OPEN))
    return rooms


def _vaults_to_place(cast: Cast, count: int, stream: Stream) -> list[int]:
    """The required ones, and then others up to the count. None repeats until all are used."""
    chosen: list[int] = []
    unused: list[int] = []
    for vault in range(len(cast.spare)):
        group = chosen if cast.spare[vault].is_required else unused
        group.append(vault)
    shuffle(stream, unused)
    while cast.spare and len(chosen) < count:
        chosen.append(unused.pop() if unused else draw_below(stream, len(cast.spare)))
    return chosen


def add_side_rooms(
    layout: Layout, rooms: list[SideRoom], cast: Cast, exit_room: int, scale: float, stream: Stream
) -> None:
    """Each goes beside whichever room first has space for it, in an order that the seed picks."""
    hosts: list[int] = []
    for place in range(len(layout.placed)):
        if layout.placed[place].room != exit_room or len(layout.placed) == 1:
            hosts.append(place)
    is_full = False
    for room in rooms:
        count = len(layout.placed)
        if room.vault != NO_VAULT or not is_full:
            _add_side_room(layout, room, cast, hosts, scale, stream)
        if len(layout.placed) == count:
            is_full = is_full or room.vault == NO_VAULT
            layout.flaws += PER_SIDE_ROOM
        elif room.kind == OPEN and room.vault == NO_VAULT:
            hosts.append(count)


def _add_side_room(
    layout: Layout, room: SideRoom, cast: Cast, hosts: list[int], scale: float, stream: Stream
) -> None:
    if room.vault == NO_VAULT:
        mould = shape_mould(cast, SMALL, 1, stream)
    else:
        mould = vault_mould(cast.spare[room.vault])
    shape = Shape(mould.vault, poses_for(cast, mould, 1.0, scale, stream), 1)
    shuffle(stream, hosts)
    for place in hosts:
        _, _, footprint, _, host = layout.placed[place]
        sides = max(footprint.width, footprint.height) + max(mould.width, mould.height)
        wish = Wish(host.middle, sides // 2 + cast.gap + 4, new_ints(0))
        if put_near(layout, NO_ROOM, shape, host, wish):
            dig(layout, host, layout.placed[-1].site, room.kind, True)
            return
