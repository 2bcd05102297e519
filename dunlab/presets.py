"""Named recipes to start from. The app opens on the first."""

from dataclasses import dataclass

from dunlab.recipe import Recipe


@dataclass(frozen=True)
class Preset:
    blurb: str
    recipe: Recipe


def _preset(blurb: str, generator: str, **settings: object) -> Preset:
    return Preset(blurb, Recipe.of(generator, **settings))


PRESETS = {
    "Torchlit caverns": _preset(
        "Chambers joined by short tunnels.",
        "cave",
        seed=7,
        width=56,
        height=36,
        density=0.45,
        loops=4,
        kill=3,
        birth=5,
        update="together",
        theme="cave",
        torch_rate=0.15,
        spawner_rate=0.015,
    ),
    "Tutorial cave": _preset("The RPG in a Box script's own settings.", "cave", seed=1),
    "Tutorial walker": _preset("The Unity tutorial's own settings.", "walker", seed=1),
    "Tutorial arena": _preset("The Godot tutorial's own settings.", "arena", seed=1),
}
