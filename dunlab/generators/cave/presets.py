"""Named settings to start from. The generator opens on the first."""

from dunlab.generators.record import NATURAL, WIDE, preset
from dunlab.model.vault_library import ours

_SMOOTH = {"update": "together", "kill": 3, "birth": 5}

PRESETS = {
    "Caverns": preset(
        "Winding, torchlit chambers round an underground lake.",
        WIDE | NATURAL | _SMOOTH,
        seed=1,
        density=0.5,
        loops=3,
        water=0.24,
        grass=0.1,
        treasure=0.5,
        theme="cave",
    ),
    "Lost island": preset(
        "One island of coves and lagoons, with what castaways left on it.",
        WIDE | NATURAL | _SMOOTH,
        seed=7,
        density=0.53,
        loops=3,
        min_region=20,
        grass=0.25,
        treasure=0.6,
        decor=0.5,
        trap_rate=0,
        torch_spacing=12,
        theme="island",
    ),
    "Lost shrines": preset(
        "Drawn vaults, buried in a cave.",
        WIDE | NATURAL | _SMOOTH,
        seed=2,
        density=0.5,
        loops=4,
        min_region=12,
        vaults=ours("Shrine", "False tomb", "Nest"),
        vault_count=3,
        theme="cave",
    ),
    "Underworld": preset(
        "A vast cave system, with lava and chasms, to zoom into.",
        NATURAL | _SMOOTH,
        seed=1,
        width=128,
        height=72,
        density=0.5,
        loops=6,
        min_region=20,
        lava=0.12,
        chasm=0.06,
        rivers=0.5,
        danger=0.2,
        treasure=0.25,
        theme="cave",
    ),
    "Tutorial cave": preset("The RPG in a Box script's own settings.", seed=1),
}
