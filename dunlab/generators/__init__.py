"""The generators, by the name that links, recipes and commands use."""

from dunlab.generators.arena.carving import Arena
from dunlab.generators.base import Settings
from dunlab.generators.cave.carving import Cave
from dunlab.generators.walker.carving import Walker

GENERATORS: dict[str, type[Settings]] = {"cave": Cave, "walker": Walker, "arena": Arena}
