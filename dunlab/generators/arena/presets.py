"""Named settings to start from. The generator opens on the first."""

from dunlab.generators.record import NATURAL, preset

PRESETS = {
    "Skirmish": preset(
        "Open ground for a shooter, with clumps of cover, and room for a player of 2 x 2.",
        NATURAL,
        seed=2,
        width=34,
        height=18,
        density=0.16,
        clump_size=7,
        body_size=2,
        top_up=True,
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
