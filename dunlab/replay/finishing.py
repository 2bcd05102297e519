"""How every story ends: walls, start and exit, furniture, and the finished level."""

from collections.abc import Iterator

import numpy as np

from dunlab.measure import tile_facts
from dunlab.model.level import Level, piece_planes
from dunlab.model.tiles import ALCOVE_KINDS, CODES, EXIT, KIND, LOCK, START, TORCH, Kind, Tile
from dunlab.replay.frames import Frame, counted
from dunlab.replay.marks import Mark, marks_where, point_out
from dunlab.replay.plates import Plate

# The kinds that appear together, what to call one of them, and where they go.
_GROUPS = (
    (ALCOVE_KINDS, "alcove piece", "in dead ends, facing out"),
    ((Kind.DOOR,), "door", "in one-wide corridors"),
    ((Kind.POOL,), "pool", "in corners"),
    ((Kind.CRATE,), "crate", "on open floor, out of the way"),
    ((Kind.SPAWNER,), "spawner", "at a safe distance from the start"),
    ((Kind.MONSTER,), "monster", "within three steps of a spawner"),
)


def story(level: Level) -> Iterator[Frame]:
    planes = piece_planes(level)
    kinds = planes[KIND]
    plates = np.full_like(level.tiles, Plate.BARE)
    if (walls := level.tiles == Tile.WALL).any():
        yield Frame("Walls", f"Walls rise round the floor: {counted(walls, 'tile')}.", plates)
    elif (level.tiles == Tile.OBSTACLE).any():
        yield Frame("Heights", "Each obstacle gets a height from the seed.", plates)

    if (ends := np.isin(kinds, (START, EXIT))).any():
        plates[ends] = Plate.UNLIT
        route = tile_facts.main_route(level)
        marks = np.zeros_like(plates)
        marks[route[1:-1, 1], route[1:-1, 0]] = Mark.ROUTE
        for y, x in np.argwhere(ends).tolist():
            point_out(marks, x, y, Mark.PLACED)
        caption = (
            f"The start and the exit are placed, {counted(len(route) - 1, 'step')} apart."
            if len(route)
            else "The start is placed. There is no room for an exit."
        )
        yield Frame("Route", caption, plates, marks)

    locked = planes[LOCK] > 0
    for group, noun, place in _GROUPS:
        if (pieces := np.isin(kinds, [CODES[kind] for kind in group]) & ~locked).any():
            plates[pieces] = Plate.UNLIT
            caption = f"{counted(pieces, noun)} {place}."
            yield Frame("Furniture", caption, plates, marks_where({Mark.PLACED: pieces}))
    if locked.any():
        plates[locked] = Plate.UNLIT
        doors = counted(int(planes[LOCK].max()), "locked door")
        caption = f"{doors}. A key can always be reached before its door."
        yield Frame("Furniture", caption, plates, marks_where({Mark.PLACED: locked}))

    plates[:] = Plate.FINISHED
    lit = "The torches are lit, and the" if (kinds == TORCH).any() else "The"
    yield Frame("Done", f"{lit} level is finished.", plates)
