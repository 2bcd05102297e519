"""Named settings to start from. The generator opens on the first."""

from dunlab.generators.record import NATURAL, preset

# The arena scatters single blocks, so cover that a player can hide behind comes from vaults.
_COVER = """
[Block]
##.
##.

[Barrier]
####.

[Corner]
###
#..
#..

[Bunker]
####
#..#

[Spur]
###
.#.
"""

PRESETS = {
    "Skirmish": preset(
        "Open ground for a shooter, with barriers and bunkers for cover.",
        NATURAL,
        seed=2,
        width=34,
        height=18,
        density=0.13,
        top_up=True,
        vaults=_COVER,
        vault_count=16,
        furnish=True,
        danger=0.6,
        trap_rate=0,
        torch_spacing=10,
        obstacle_min_height=1.5,
        obstacle_max_height=2.5,
        front_colour="c99a5b",
        back_colour="9a8468",
    ),
    "Thicket": preset(
        "So many bushes that only winding paths are left.",
        NATURAL,
        seed=2,
        width=34,
        height=18,
        density=0.56,
        top_up=True,
        furnish=True,
        treasure=0.7,
        torch_spacing=0,
        obstacle_min_height=1.0,
        obstacle_max_height=2.0,
        front_colour="3f9442",
        back_colour="1f6b5c",
        theme="cave",
    ),
    "Tutorial arena": preset("The Godot tutorial's own settings.", seed=3),
}
