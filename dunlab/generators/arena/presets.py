"""Named settings to start from. The generator opens on the first."""

from dunlab.generators.record import SPARSE, preset

PRESETS = {
    "Skirmish": preset(
        "Open ground for a shooter, with cover, crates and monsters.",
        SPARSE,
        seed=4,
        width=28,
        height=15,
        density=0.2,
        top_up=True,
        furnish=True,
        alcove_rate=0.5,
        door_rate=0,
        torch_rate=0.06,
        spawner_rate=0.02,
    ),
    "Hedge maze": preset(
        "So many obstacles that only winding paths are left.",
        seed=2,
        width=28,
        height=15,
        density=0.45,
        top_up=True,
        obstacle_min_height=1.0,
        obstacle_max_height=2.0,
        front_colour="3f9442",
        back_colour="1f6b5c",
        theme="cave",
    ),
    "Tutorial arena": preset("The Godot tutorial's own settings.", seed=3),
}
