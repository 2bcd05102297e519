"""A room's name, and the sentences on what is in it. They say only what the level holds."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from dunlab.core.wording import capitalised, listed
from dunlab.formats.tabletop.gm_pack.places import Place
from dunlab.model.level import Level
from dunlab.model.pieces import PIECES, Kind, OwnKind
from dunlab.model.surfaces import SURFACE_LABELS, Surface
from dunlab.model.tiles import Entity
from dunlab.render.lettering import printable_name
from dunlab.render.outlines import rough_ground
from dunlab.render.spoilers import SCENERY

FEET = 5  # to a square
_SMALL, _LARGE = 16, 70  # squares
_SHARES = (0.15, "a little"), (0.4, "some"), (0.6, "half"), (0.99, "most"), (1, "all")


def name_of(level: Level, room: Place) -> str:
    """Its first tag. A room with none is named for what it holds, or else for its shape."""
    if tags := [name for tag in room.tags if (name := printable_name(tag, ""))]:
        return capitalised(tags[0])
    counts, shape = Counter(piece.kind for piece in room.pieces), _shape(level, room)
    uses = {
        "Entrance": counts[Kind.START],
        "Exit": counts[Kind.EXIT],
        "Monsters'": counts[Kind.SPAWNER],
        "Treasure": counts[Kind.CHEST] >= min(len(room.openings), 2) > 0,
    }
    names = (f"{use} {shape.split()[-1]}" for use, applies in uses.items() if applies)
    return next(names, capitalised(shape))


def sentences(level: Level, place: Place) -> str:
    """Its shape, size and scenery, and what lies on its floor."""
    across, down = (squares * FEET for squares in place.extent)
    size = f"{'about ' * (not place.is_rectangle)}{across} × {down} ft"
    torches = tally(piece for piece in place.pieces if piece.kind is Kind.TORCH)
    scenery = tally(piece for piece in place.pieces if piece.kind in SCENERY - {Kind.TORCH})
    text = f"A {_shape(level, place)}, {size}, " + (f"lit by {torches[0]}" if torches else "unlit")
    text += f", with {listed(scenery)}." if scenery else "."
    squares = Counter(place.on(level.surface).tolist())
    parts = [
        next(words for most, words in _SHARES if count <= most * len(place.squares))
        + f" is {SURFACE_LABELS[surface].lower()}"
        for surface, count in squares.most_common()
        if surface not in (Surface.NONE, Surface.BRIDGE)
    ]
    if parts:
        text += f" {capitalised(listed(parts)).replace(' is ', ' of its floor is ', 1)}."
    return text + " There is a bridge." * (Surface.BRIDGE in squares)


def _shape(level: Level, place: Place) -> str:
    if place.kind == "passage":
        return "passage"
    squares, (short, long) = len(place.squares), sorted(place.extent)
    size = "small " if squares <= _SMALL else "large " if squares >= _LARGE else ""
    size = "long " if long > 2 * short else size
    if place.on(rough := rough_ground(level)).any():
        if np.count_nonzero(rough) > np.count_nonzero(level.floor) / 2:
            return size + "cave"
        turned = place.squares.min(axis=0) + place.squares.max(axis=0) - place.squares[::-1]
        size += "round " if (turned == place.squares).all() else "rough-walled "
    return size + ("hall" if squares >= _LARGE else "chamber")


def tally(pieces: Iterable[Entity]) -> list[str]:
    """Each kind with its count, such as `3 crates`."""
    counts = Counter((piece.kind, noun(piece)) for piece in pieces)
    return [_counted(kind, name, count) for (kind, name), count in sorted(counts.items())]


def _counted(kind: Kind | OwnKind, name: str, count: int) -> str:
    if isinstance(kind, OwnKind) or name[-1] in ")12345":  # No plural can be guessed for these.
        return f"{count:,} × " * (count > 1 or isinstance(kind, OwnKind)) + name
    if kind is Kind.MANACLES:
        return name if count == 1 else f"{count:,} sets of manacles"
    return f"a {name}" if count == 1 else f"{count:,} {PIECES[kind].plural or name + 's'}"


def noun(piece: Entity) -> str:
    if isinstance(piece.kind, OwnKind):
        return f"{printable_name(piece.kind, 'piece')} ({piece.kind.piece.glyph})"
    if piece.lock:
        return f"key {piece.lock}" if piece.kind is Kind.KEY else f"locked door (key {piece.lock})"
    if piece.kind is Kind.ONE_WAY_DOOR:
        return f"one-way door ({piece.facing}ward only)"
    return "lair" if piece.kind is Kind.SPAWNER else piece.kind.replace("_", " ")
