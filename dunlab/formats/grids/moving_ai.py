"""The `.map` files of the Moving AI pathfinding benchmarks."""

import re

import numpy as np

from dunlab.core.errors import DunlabError, whole_number
from dunlab.core.grid import bordering
from dunlab.formats.grids.lines import numbered_lines
from dunlab.formats.grids.text import glyph_rows
from dunlab.formats.grids.text_rows import glyph_layer
from dunlab.formats.importing.raw_map import RawMap
from dunlab.formats.importing.reading import Limits
from dunlab.model.level import Level
from dunlab.model.surfaces import IS_DEEP
from dunlab.model.tiles import Tile

_HEADER = re.compile(r"^[ \t]*type[ \t]+octile[ \t]*$", re.IGNORECASE | re.MULTILINE)
_MEANINGS = {
    **dict.fromkeys(".GS", Tile.FLOOR),
    **dict.fromkeys("@O", Tile.VOID),
    **dict.fromkeys("TW", Tile.WALL),
}


def write_moving_ai(level: Level) -> bytes:
    header = ["type octile", f"height {level.height}", f"width {level.width}", "map"]
    # Only "@" and "T" are solid, since many solvers know no other.
    tiles = np.where(IS_DEEP[level.surface], np.uint8(Tile.OBSTACLE), level.tiles)
    return "\n".join([*header, *glyph_rows(tiles, "@.T@"), ""]).encode()


def is_moving_ai(text: str) -> bool:
    return _HEADER.search(text[:2000]) is not None


def read_moving_ai(text: str, limits: Limits) -> RawMap:
    lines = {n: line.strip() for n, line in numbered_lines(text, limits).items() if line.strip()}
    last = next((number for number, line in lines.items() if line.lower() == "map"), None)
    if last is None:
        raise DunlabError("This Moving AI file lacks the line 'map' above its tiles.")
    header = "\n".join(line for number, line in lines.items() if number < last)
    width, height = _size(header, "width"), _size(header, "height")
    limits.check_map(width, height)
    rows = {number: line for number, line in lines.items() if number > last}
    for number, row in rows.items():
        if len(row) != width:
            raise DunlabError(f"Line {number} is {len(row):,} wide, but the header says {width:,}.")
    if len(rows) != height:
        raise DunlabError(f"The header gives a height of {height}, but {len(rows)} rows follow.")

    layer = glyph_layer(list(rows.values()), limits)
    tiles = layer.translated(_MEANINGS)
    if tiles is not None and (floor := tiles == Tile.FLOOR).any():
        void = tiles == Tile.VOID
        if (tiles == Tile.WALL).any():
            tiles[void & bordering(floor)] = Tile.WALL
        else:
            tiles[void] = Tile.OBSTACLE
    return RawMap(tiles, [layer])


def _size(header: str, name: str) -> int:
    line = re.search(rf"^{name}\b(.*)", header, re.IGNORECASE | re.MULTILINE)
    if line is None:
        raise DunlabError(f"This Moving AI file does not give its {name}.")
    return whole_number(f"The {name}", line[1].strip(), 0, 10**9)
