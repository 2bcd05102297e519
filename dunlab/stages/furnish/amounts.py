"""How many are wanted of each thing that can be asked for as a count. What is drawn counts too."""

from typing import NamedTuple

from dunlab.core.arrays import NO_LIMIT, count_true
from dunlab.core.errors import Shortfall
from dunlab.core.jit import inner
from dunlab.core.rng import DRAW_RANGE, threshold
from dunlab.core.subset import python_only
from dunlab.model.draft import Draft
from dunlab.model.tiles import DOOR, KEY, MOST_LOCKS, SECRET_DOOR
from dunlab.model.ways import lock_bit, locks_on
from dunlab.stages.furnish.settings import COUNTED, NO_MOST, FurnitureSettings


class Amount(NamedTuple):
    share: float
    least: int
    most: int
    draw: int  # from the furniture's stream


def amount_of(draft: Draft, kind: int, share: float, least: int, most: int, draw: int) -> Amount:
    """What is still wanted besides the drawn pieces. A least above the most counts as the most."""
    drawn = count_true(draft.drawn.kinds == kind)
    if kind == SECRET_DOOR:
        drawn = (drawn + draft.body_size - 1) // draft.body_size  # A wide door counts once.
    fewest = least if least == NO_MOST else max(least - drawn, 0)
    limit = NO_LIMIT if most == NO_MOST else max(most - drawn, 0)
    return Amount(share, min(fewest, limit), limit, draw)


@inner
def usual_for(amount: Amount, places: int, per: int) -> int:
    """The amount's share of one for every `per` places, rounded up or down by the seed."""
    # The product is taken in two parts, which keeps it within JavaScript's whole numbers.
    share = threshold(amount.share)
    return (share * (places // per) + share * (places % per) // per + amount.draw) // DRAW_RANGE


@inner
def wanted_of(amount: Amount, usual: int) -> int:
    """With a least and a most, the seed picks between them. One alone only bounds the usual."""
    if amount.least and amount.most < NO_LIMIT:
        return amount.least + amount.draw % (amount.most - amount.least + 1)
    return min(max(usual, amount.least), amount.most)


def free_lock_numbers(draft: Draft) -> list[int]:
    """The numbers that no drawn door or key has."""
    drawn, used = draft.drawn, 0
    if drawn.has_gates:
        used = locks_on(drawn.kinds, drawn.locks, DOOR) | locks_on(drawn.kinds, drawn.locks, KEY)
    free: list[int] = []
    for lock in range(1, MOST_LOCKS + 1):
        if not used & lock_bit(lock):
            free.append(lock)
    return free


def locks_wanted(draft: Draft, settings: FurnitureSettings) -> int:
    """How many locks furnishing should add to those that are drawn."""
    drawn = draft.drawn
    if draft.carving.is_planned:
        return 0
    if not drawn.has_gates:
        return settings.locks
    wanted, doors = settings.locks, locks_on(drawn.kinds, drawn.locks, DOOR)
    for lock in range(1, MOST_LOCKS + 1):
        wanted -= int(doors & lock_bit(lock) != 0)
    return min(max(wanted, 0), len(free_lock_numbers(draft)))


@python_only
def warn_of_locks(draft: Draft, placed: int, wanted: int, reason: str) -> None:
    if placed < wanted:
        draft.warnings[Shortfall.LOCKS] = f"Placed {placed} of {wanted} locks: {reason}"


@python_only
def warn_of_count(draft: Draft, name: str, amount: Amount, placed: int) -> None:
    """All counts that fall short of their least share one warning."""
    if placed < amount.least:
        draft.warn(
            Shortfall.PIECES,
            f"Placed {placed:,} of {amount.least:,} {name.replace('_', ' ')}: {COUNTED[name]}. "
            f"Lower `min_{name}`, or raise `width` and `height`.",
        )
