"""The generators, by the name that links, recipes and commands use. Plug-ins join them here."""

from dunlab.core.registry import Registry
from dunlab.generators.arena import ARENA
from dunlab.generators.cave import CAVE
from dunlab.generators.example import EXAMPLE
from dunlab.generators.maze import MAZE
from dunlab.generators.plan import PLAN
from dunlab.generators.record import Generator
from dunlab.generators.rooms import ROOMS
from dunlab.generators.walker import WALKER

GENERATORS: Registry[Generator] = Registry()
# The app opens on the first one's first preset. Rooms would make a first start compile for
# three times as long.
GENERATORS.reset({each.name: each for each in (CAVE, ROOMS, PLAN, WALKER, ARENA, MAZE, EXAMPLE)})
