"""Lays a plan's rooms one by one, each at the free spot near its rough place that suits best.

A room must be within a short corridor of one that leads to it. Its links to other rooms that are
there already are then dug too.
"""

from dataclasses import dataclass
from typing import NamedTuple

from dunlab.core.arrays import NO_LIMIT, Ints, Mask, ints_of, new_ints, new_mask
from dunlab.core.grid import cell_at, x_of, y_of
from dunlab.generators.plan.footprints import Footprint
from dunlab.generators.plan.graph import Plan, far_end
from dunlab.generators.plan.ground import Site, Wish
from dunlab.generators.plan.layout import PER_LINK, Layout, Shape, dig, put_near, site_of
from dunlab.generators.plan.reserving import (
    LinkEnds,
    Sharing,
    claim,
    front_of,
    prices_for,
    share_doorways,
)

_REACHES = (9, 40)  # A room's edge is looked for within each of these distances in turn.


@dataclass(eq=False)
class Attempt:
    plan: Plan
    layout: Layout
    wishes: Ints  # for each room, the cell of its rough place
    is_pending: Mask  # by link, whether it is yet to be dug
    is_joined: Mask  # by room, whether it is part of the level
    ends: LinkEnds
    prices: list[Ints]  # by dart, what each doorway of the room that it leads to costs its link


class _Posed(NamedTuple):
    pose: Footprint
    sharing: Sharing  # It means nothing but for a vault.


def begin_attempt(plan: Plan, layout: Layout, wishes: Ints, left_out: Mask) -> Attempt:
    darts = 2 * len(plan.links)
    ends = LinkEnds(new_ints(darts), new_ints(darts))
    attempt = Attempt(plan, layout, wishes, ~left_out, new_mask(len(plan.rooms)), ends, [])
    for index in range(len(plan.links)):
        for room in (plan.links[index].other, plan.links[index].one):
            dart = len(attempt.prices)
            ends.doors[dart] = ends.fronts[dart] = wishes[room]
            attempt.prices.append(new_ints(0))
        if attempt.is_pending[index]:
            claim(layout.ground, ends, index, 1)
    return attempt


def lay_room(attempt: Attempt, room: int, shape: Shape, way_in: int) -> bool:
    """Put a room down, unless it is already, dig its links back, and say if it is then joined."""
    layout, links = attempt.layout, _pending_links(attempt, room, way_in)
    for link in links:
        claim(layout.ground, attempt.ends, link, -1)
        attempt.is_pending[link] = False
    pose, sharing = _choose_pose(attempt, room, shape, links)
    for index in range(len(links)):
        is_vault = shape.vault is not None
        prices = prices_for(sharing, index, len(pose.doorways)) if is_vault else pose.prices
        dart = _dart_to(attempt, room, links[index])
        attempt.prices[dart] = prices
    if not layout.places[room]:
        _find_spot(attempt, room, Shape(shape.vault, [pose], shape.links), links)
    attempt.is_joined[room] = room == attempt.plan.start and layout.places[room] > 0
    for index in range(len(links)):
        if layout.places[room] and not attempt.is_joined[_other_room(attempt, room, links[index])]:
            doorway = int(sharing.doorways[index]) if shape.vault is not None else -1
            _reserve(attempt, room, links[index], doorway)
    for link in links:
        if layout.places[room] and attempt.is_joined[_other_room(attempt, room, link)]:
            _dig_back(attempt, room, link)
    return bool(attempt.is_joined[room])


def _other_room(attempt: Attempt, room: int, link: int) -> int:
    return far_end(attempt.plan.links[link], room)


def _dart_to(attempt: Attempt, room: int, link: int) -> int:
    return 2 * link + (attempt.plan.links[link].one == room)


def _site_for(attempt: Attempt, room: int, link: int) -> Site:
    number, middle, doorways, _ = site_of(attempt.layout, room)
    return Site(number, middle, doorways, attempt.prices[_dart_to(attempt, room, link)])


def _pending_links(attempt: Attempt, room: int, way_in: int) -> list[int]:
    """The link by which a player first comes in is listed first."""
    links: list[int] = []
    for link in attempt.plan.rooms[room].links:
        if attempt.is_pending[link]:
            links.append(link)
            if link == way_in:
                links[-1] = links[0]
                links[0] = link
    return links


def _choose_pose(attempt: Attempt, room: int, shape: Shape, links: list[int]) -> _Posed:
    """A vault is turned so that its doorways face the rooms that they will lead to."""
    layout, best = attempt.layout, _Posed(shape.poses[0], Sharing(NO_LIMIT, new_ints(0)))
    if shape.vault is None:
        return best
    targets: list[int] = []
    for link in links:
        targets.append(int(attempt.ends.fronts[_dart_to(attempt, room, link) ^ 1]))
    middle, poses = int(attempt.wishes[room]), shape.poses
    if layout.places[room]:
        placed = layout.placed[int(layout.places[room]) - 1]
        middle, poses = placed.site.middle, [placed.footprint]
    for pose in poses:
        sharing = share_doorways(pose, middle, ints_of(targets), layout.ground.stride)
        best = _Posed(pose, sharing) if sharing.cost < best.sharing.cost else best
    return best


def _find_spot(attempt: Attempt, room: int, shape: Shape, links: list[int]) -> None:
    """Put a room beside the first of the linked rooms that has space for it."""
    layout, pose, own = attempt.layout, shape.poses[0], int(attempt.wishes[room])
    stride = layout.ground.stride
    if room == attempt.plan.start:
        anywhere = Wish(own, stride + len(layout.ground.taken) // stride, pose.prices)
        put_near(layout, room, shape, Site(0, 0, new_ints(0), new_ints(0)), anywhere)
    for link in links:
        other = _other_room(attempt, room, link)
        if not attempt.is_joined[other]:
            continue
        source, its = _site_for(attempt, other, link), int(attempt.wishes[other])
        # The room follows the other half of the way by which that has missed its own place.
        x = x_of(own, stride) + (x_of(source.middle, stride) - x_of(its, stride)) // 2
        y = y_of(own, stride) + (y_of(source.middle, stride) - y_of(its, stride)) // 2
        middle = cell_at(min(max(x, 0), stride - 3), max(y, 0), stride)
        for reach in _REACHES:
            prices = attempt.prices[_dart_to(attempt, room, link)]
            if put_near(layout, room, shape, source, Wish(middle, reach + pose.width // 2, prices)):
                return


def _reserve(attempt: Attempt, room: int, link: int, doorway: int) -> None:
    """Claim a link's line again, from where the room has come to lie, and any doorway it has."""
    ground, site, ends = attempt.layout.ground, site_of(attempt.layout, room), attempt.ends
    dart = _dart_to(attempt, room, link)
    ends.doors[dart] = ends.fronts[dart] = site.middle
    if doorway >= 0:
        ends.doors[dart] = site.doorways[doorway] >> 2
        ends.fronts[dart] = front_of(ground, int(site.doorways[doorway]))
    claim(ground, ends, link, 1)
    attempt.is_pending[link] = True


def _dig_back(attempt: Attempt, room: int, index: int) -> None:
    layout, link = attempt.layout, attempt.plan.links[index]
    source = _site_for(attempt, far_end(link, room), index)
    if dig(layout, source, _site_for(attempt, room, index), link.kind, link.other == room):
        layout.missing[index], attempt.is_joined[room] = False, True
    else:
        layout.flaws += PER_LINK
