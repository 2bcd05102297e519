"""Named settings to start from. The generator opens on the first."""

from dunlab.generators.record import SPARSE, WIDE, preset

PRESETS = {
    "Mine shafts": preset(
        "Long, straight galleries, dug by walkers that seldom turn.",
        WIDE | SPARSE,
        seed=74,
        fill=0.22,
        turn_chance=0.2,
        spawn_chance=0.04,
        remove_chance=0.03,
        max_walkers=5,
        wall_corners=True,
        door_rate=0.1,
        torch_rate=0.3,
        theme="cave",
    ),
    "Lost island": preset(
        "One island with a ragged coast and lagoons.",
        WIDE | SPARSE,
        seed=126,
        fill=0.36,
        turn_chance=0.9,
        spawn_chance=0.2,
        remove_chance=0.2,
        wall_corners=True,
        alcove_rate=0.4,
        door_rate=0,
        torch_rate=0.05,
        theme="island",
    ),
    "Tutorial walker": preset("The Unity tutorial's own settings.", seed=40),
}
