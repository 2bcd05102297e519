"""The pixel art of surfaces, as letters that a theme turns into colours.

A surface has 16 sprites, one for each set of sides on which it has an edge: a shore, a brink or a
bridge's rail. They lie over the floor's sprite, which shows through beyond the edge.
"""

import numpy as np
from numpy.typing import NDArray

from dunlab.model.surfaces import Surface
from dunlab.render.drawings import CLEAR, Letters, read_drawings
from dunlab.render.terrain import EAST, NORTH, TILE_SIZE, WEST
from dunlab.render.themes import Theme

ROCK = len(Surface)  # in place of a neighbour's surface, for a solid tile or the map's edge

# A row for each surface, with an x where it has an edge towards a neighbour. The columns are bare
# floor, shallows, water, lava, chasm, grass, bridge and rock.
_EDGES = """
........
x..xxx..
xx.xxx..
xxx.xx.x
xxxx.x.x
xxxxx.x.
..xxx..x
"""
HAS_EDGE = np.array([list(row) for row in _EDGES.split()]) == "x"


# Inks: a plain, b dark and c light. Smaller textures repeat. On paper the pattern is all there is.
_TEXTURES = read_drawings("""
shallows          water             lava              grass
aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa
aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa  aaaaaaaaaabbaaaa  aacaaaaaaaaaaaaa
aaaaaaaaaaaaaaaa  aaacccaaaaaaaaaa  aaccaaaaabbbbaaa  cacacaaaaaacaaaa
aaaaaaaaaacccaaa  acaaaaacaaaaaaaa  acaaccaaaaaaaaaa  acccaaaaacacaaaa
aaaaaaaaaaaaaaaa  aaaaaaaaaaabbbaa  aaaaaaaaaaaaaaaa  abbbaaaaaaccacaa
aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa  aaaaaaaaaabbbaaa
aaabbaaaaaaaaaaa  aaaaaaaaaaaaaaaa  aaaaaaaaaaaccaaa  aaaaaaaaaaaaaaaa
aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa  aaabbbaaaacddcaa  aaaaaacaaaaaaaaa
aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa  aabbbbbaaaaccaaa  aaaaaabaaaaaaaaa
aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaca
aaaaaaaaaaaaaaaa  aaaaaaaaaaccaaaa  aaaaaaaaaaaaaaaa  aaacaaaaaaaaaaba
aaccaaaaaaaaaaaa  aaaaaaaacaaaacaa  aaaaaaaaaaaaaaaa  aaacacaaaaaaaaaa
aaaaaaaaaaaaaaaa  aabbbaaaaaaaaaaa  aaaaaccaaaaaabba  acaccaaaacacaaaa
aaaaaaaaaaabbaaa  aaaaaaaaaaaaaaaa  aaaccaacaaaaaaaa  aabbbaaaaacaaaaa
aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa  aaaaaaaaaabaaaaa
aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa

bridge
cccccccccccccccc
aaaaaaaaaaabaaaa
aaaaaaaaaaaaaaaa
bbbbbbbbbbbbbbbb
aaacccccccccccca
aaaaaaaaaaaaaaaa
aaaabaaaaaaaaaaa
bbbbbbbbbbbbbbbb
""")

_Y, _X = np.mgrid[:TILE_SIZE, :TILE_SIZE]
_ON_PAPER = {
    Surface.SHALLOWS: {"b": "ededed", "c": "8c8c8c"},
    Surface.WATER: {"b": "cdcdcd", "c": "3c3c3c", "g": "8c8c8c"},
    Surface.LAVA: {"b": "202020", "c": "d0d0d0", "d": "ffffff"},
    Surface.CHASM: {"f": "b4b4b4", "F": "707070", "b": "484848"},
    Surface.GRASS: {"b": "f7f7f7", "c": "606060"},
    Surface.BRIDGE: {"a": "ffffff", "b": "606060", "c": "ffffff"},
}
_BLUNTNESS = 1.45  # of a shore's corners: 1 would cut them straight across, and 2 in a circle
_CLIFF = 9  # pixels of a chasm's far wall that show


def surface_drawing(theme: Theme, surface: Surface, edges: int) -> tuple[Letters, dict[str, str]]:
    """The drawing and its inks. `edges` has 1 for south, 2 west, 4 north and 8 east."""
    if surface is Surface.BRIDGE:
        return _bridge(edges), _inks(theme, surface)
    inland = _from_edges(edges)
    if surface is Surface.CHASM:
        return _chasm(inland, edges), _inks(theme, surface)
    bands = {
        Surface.SHALLOWS: ((0.4, CLEAR), (1.4, "e")),
        Surface.WATER: ((1, "h"), (3, "g")),
        Surface.LAVA: ((0.2, CLEAR), (1.6, "e"), (2.6, "b"), (3.6, "c")),
        Surface.GRASS: ((0.5 + 3 * ((_X * 7 + _Y * 11 + _X * _Y) % 5 < 2), CLEAR),),
    }[surface]
    texture = _TEXTURES[surface.name.lower()]
    letters = np.select([inland <= reach for reach, _ in bands], [ink for _, ink in bands], texture)
    return letters, _inks(theme, surface)


def _from_edges(edges: int) -> NDArray[np.float64]:
    """Each pixel's distance from the shore. Corners are cut so far that steps read as a slope."""
    last = TILE_SIZE - 0.5
    gaps = [
        gap if edges >> side & 1 else np.inf + gap
        for side, gap in enumerate((last - _Y, _X + 0.5, _Y + 0.5, last - _X))
    ]
    # With three edges or four, two corners share a side of the tile, and so are round and small.
    reach, power = (TILE_SIZE, _BLUNTNESS) if edges.bit_count() < 3 else (TILE_SIZE / 2, 2)
    down, across = ((reach - np.minimum(*gaps[axis::2])).clip(0) for axis in range(2))
    inland: NDArray[np.float64] = reach - (down**power + across**power) ** (1 / power)
    return inland


def _chasm(inland: NDArray[np.float64], edges: int) -> Letters:
    """Under a brink to the north, the far wall drops into the dark."""
    is_open = inland > 1.2
    drop = np.cumsum(is_open, axis=0) + (0 if edges & NORTH else TILE_SIZE)
    drop = drop + (_X * 5 % 7 < 3) * 2  # Some ribs of rock end sooner than the rest.
    wall = np.select([drop < _CLIFF // 2 + 1, drop < _CLIFF, drop < _CLIFF + 3], [*"fFb"], "a")
    return np.select([inland <= 0.2, ~is_open], [CLEAR, "r"], wall)


def _bridge(edges: int) -> Letters:
    """Its planks lie across the way, and it has a rail on each edge."""
    letters = np.resize(_TEXTURES["bridge"], (TILE_SIZE, TILE_SIZE))
    letters = letters.copy() if edges & (WEST | EAST) or not edges else letters.T.copy()
    for side in range(4):
        if edges >> side & 1:
            rail = np.rot90(letters, side)[-3:]  # This turns that side to the south.
            rail[:] = np.array([*"ece"])[:, None]
            rail[1, 6:10] = "e"
            rail[1, 7:9] = "d"
    return letters


def _inks(theme: Theme, surface: Surface) -> dict[str, str]:
    """Most are shades of the surface's flat colour."""
    plain, shallows = np.array(theme.surfaces[surface]), np.array(theme.surfaces[Surface.SHALLOWS])
    inks = {
        "a": plain,
        "b": plain * 0.82,
        "c": plain * 1.12 + 12,
        "d": plain * 1.3 + 40,
        "e": plain * 1.2 + 36 if surface is Surface.SHALLOWS else plain * 0.36,
        "g": (plain + shallows) / 2,
        "h": shallows,
    }
    codes = {ink: bytes(colour.clip(0, 255).astype(np.uint8)).hex() for ink, colour in inks.items()}
    if theme.is_monochrome:
        return codes | _ON_PAPER.get(surface, {}) | {"e": "000000", "r": "000000"}
    if surface is Surface.LAVA:
        return codes | {"b": "c23f1b", "c": "f88c2b", "d": "ffe07a", "e": "3a1a17"}
    if surface is Surface.CHASM:
        rock = theme.inks
        return codes | {"f": rock["G"], "F": rock["f"], "b": rock["F"], "r": rock["r"]}
    return codes
