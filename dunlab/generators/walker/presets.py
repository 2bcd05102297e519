"""Named settings to start from. The generator opens on the first."""

from dunlab.generators.record import NATURAL, WIDE, preset

PRESETS = {
    "Mine shafts": preset(
        "Long, straight galleries, dug by walkers that seldom turn.",
        WIDE | NATURAL,
        seed=5,
        fill=0.2,
        turn_chance=0.11,
        spawn_chance=0.3,
        remove_chance=0,
        max_walkers=6,
        wall_corners=True,
        treasure=0.7,
        torch_spacing=5,
        theme="cave",
    ),
    "Tutorial walker": preset("The Unity tutorial's own settings.", seed=2),
}
