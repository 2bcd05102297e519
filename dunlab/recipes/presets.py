"""Named recipes to start from. The app opens on the first, and each generator on its own first."""

from dataclasses import dataclass

from dunlab.recipes.recipe import Recipe

_Settings = dict[str, object]


@dataclass(frozen=True)
class Preset:
    blurb: str
    recipe: Recipe


def _preset(
    blurb: str, generator: str, shared: _Settings | None = None, **settings: object
) -> Preset:
    return Preset(blurb, Recipe.of(generator, **(shared or {}) | settings))


# This size fills a laptop's viewer with one screen pixel to each of the art's.
_WIDE: _Settings = {"width": 56, "height": 30}
# The tutorial's rates were meant for 20 x 20 tiles, and would crowd a larger map.
_SPARSE: _Settings = {"torch_rate": 0.16, "spawner_rate": 0.016}
_SMOOTH: _Settings = {"update": "together", "kill": 3, "birth": 5}

PRESETS = {
    "Caverns": _preset(
        "Winding, torchlit chambers joined by short tunnels.",
        "cave",
        _WIDE | _SPARSE | _SMOOTH,
        seed=824,
        density=0.5,
        loops=3,
        pool_rate=0.06,
        theme="cave",
    ),
    "Crypt": _preset(
        "Small vaults behind three locked doors.",
        "cave",
        _WIDE | _SPARSE | _SMOOTH,
        seed=7,
        density=0.42,
        loops=2,
        min_region=8,
        door_spacing=8,
        locks=3,
    ),
    "Archipelago": _preset(
        "Round islands linked by causeways.",
        "cave",
        _SPARSE | _SMOOTH,
        seed=255,
        width=76,
        height=40,
        density=0.47,
        loops=8,
        min_region=12,
        door_rate=0,
        torch_rate=0.05,
        theme="island",
    ),
    "Catacombs": _preset(
        "A tight maze, grown by a rule that thins out crowded floor.",
        "cave",
        _SPARSE,
        seed=3,
        width=44,
        height=24,
        density=0.3,
        loops=20,
        update="together",
        kill=0,
        birth=2,
        overpop=4,
        min_region=3,
        alcove_rate=0.3,
        door_rate=0.1,
        torch_rate=0.2,
    ),
    "Underworld": _preset(
        "A vast cave system to zoom into.",
        "cave",
        _SPARSE | _SMOOTH,
        seed=5,
        width=128,
        height=72,
        density=0.5,
        loops=6,
        min_region=20,
        spawner_rate=0.005,
        crate_rate=0.005,
        theme="cave",
    ),
    "Mine shafts": _preset(
        "Long, straight galleries, dug by walkers that seldom turn.",
        "walker",
        _WIDE | _SPARSE,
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
    "Lost island": _preset(
        "One island with a ragged coast and lagoons.",
        "walker",
        _WIDE | _SPARSE,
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
    "Skirmish": _preset(
        "Open ground for a shooter, with cover, crates and monsters.",
        "arena",
        _SPARSE,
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
    "Hedge maze": _preset(
        "So many obstacles that only winding paths are left.",
        "arena",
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
    "Tutorial cave": _preset("The RPG in a Box script's own settings.", "cave", seed=46),
    "Tutorial walker": _preset("The Unity tutorial's own settings.", "walker", seed=40),
    "Tutorial arena": _preset("The Godot tutorial's own settings.", "arena", seed=3),
}
