"""Named settings to start from. The generator opens on the first."""

from dunlab.generators.record import SPARSE, WIDE, preset

PRESETS = {
    "Mine shafts": preset(
        "Long, straight galleries, dug by walkers that seldom turn.",
        WIDE | SPARSE,
        seed=9,
        fill=0.22,
        turn_chance=0.13,
        spawn_chance=0.3,
        remove_chance=0,
        max_walkers=16,
        wall_corners=True,
        door_rate=0.1,
        torch_rate=0.3,
        theme="cave",
    ),
    "Lost island": preset(
        "One island with a ragged coast and lagoons.",
        SPARSE,
        seed=2,
        width=60,
        height=40,
        fill=0.24,
        turn_chance=1,
        spawn_chance=0.3,
        remove_chance=0,
        max_walkers=16,
        wall_corners=True,
        alcove_rate=0.4,
        door_rate=0,
        torch_rate=0.05,
        theme="island",
    ),
    "Tutorial walker": preset("The Unity tutorial's own settings.", seed=2),
}
