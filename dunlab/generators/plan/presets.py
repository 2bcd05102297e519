"""Named settings to start from. The generator opens on the first."""

from dunlab.generators.record import preset
from dunlab.model.vault_library import ours

_PALACE = """\
Gate - Great hall - Barracks - Armoury
Great hall - Kitchen - Cellar - Barracks
Great hall -A- Gallery - Guard post - Chapel
Chapel -> Great hall  # a shortcut back
Gallery -B- Throne room
Gallery -secret- Treasury
Kitchen - Storeroom

Gate: start
Great hall: large
Armoury: key A
Chapel: key B
Throne room: exit"""

PRESETS = {
    "Quest": preset("Two locks, a branch to each key, and a shortcut back.", seed=5),
    "Palace": preset(
        "A typed plan: a great hall, a guard post before the second key, and a throne.",
        seed=4,
        plan=_PALACE,
        vaults=ours("Throne room", "Treasury", "Guard post", "Storeroom"),
    ),
    "Puzzle box": preset(
        "Rooms wall to wall, with four locks and one-way doors.",
        seed=1,
        width=65,
        height=35,
        rooms=24,
        locks=4,
        loops=2,
        shortcuts=3,
        shapes="rectangle",
        room_gap=1,
        room_min=4,
    ),
    "Odyssey": preset(
        "Forty rooms and five locks, with ways round and ways back.",
        seed=1,
        width=104,
        height=56,
        rooms=36,
        locks=5,
        loops=4,
        shortcuts=3,
        extra_rooms=4,
        shapes="all",
        room_max=13,
    ),
}
