"""The pixel art of surfaces, as letters that a theme turns into colours.

A surface has 16 sprites, one for each set of sides on which it has an edge: a shore, a brink or a
bridge's rail. They lie over the floor's sprite, which shows through beyond the edge.
"""

import numpy as np

from dunlab.model.surfaces import Surface
from dunlab.render.drawings import Letters
from dunlab.render.terrain import from_floor
from dunlab.render.themes import Theme, rgb

ROCK = len(Surface)  # in place of a neighbour's surface, for a solid tile or the map's edge

# A row for each surface, with an x where it has an edge towards a neighbour. The columns are bare
# floor, shallows, water, lava, chasm, grass, bridge and rock.
_EDGES = """
........
x..xxx..
xx.xxx..
xxx.xx..
xxxx.x..
x.xxx.x.
..xxx..x
"""
HAS_EDGE = np.array([list(row) for row in _EDGES.split()]) == "x"


def surface_drawing(theme: Theme, surface: Surface, edges: int) -> tuple[Letters, dict[str, str]]:
    """The drawing and its inks. `edges` has 1 for south, 2 west, 4 north and 8 east."""
    inside = from_floor(edges, 0, 9)
    colour = theme.surfaces[surface]
    inks = {"a": bytes(colour).hex(), "b": bytes(rgb(theme.inks["k"])).hex()}
    return np.select([inside > 1.5, inside > 0.5], ["a", "b"], "."), inks
