"""A map as text, one character a tile."""

import textwrap
from collections import Counter

import numpy as np

from dunlab.core.grid import Bytes
from dunlab.formats.lines import WORD, Lines, filled_lines, passed_over, ragged, usual
from dunlab.formats.reading import Limits
from dunlab.formats.sketch import EMPTY, Layer, Sketch, is_plausible
from dunlab.model.level import Level
from dunlab.model.pieces import LATER_KINDS, PIECES, AnyKind, Kind, Piece
from dunlab.model.tiles import FACINGS, MOST_LOCKS, Entity, Facing, Tile

# Void is visible, so that a map keeps its size when an editor or a chat program trims spaces.
TILE_GLYPHS = {Tile.VOID: "~", Tile.FLOOR: ".", Tile.WALL: "#", Tile.OBSTACLE: "O"}
KIND_GLYPHS = {kind: piece.glyph for kind, piece in PIECES.items()}
_GLYPHS: dict[tuple[AnyKind, int | None], str] = {
    **{(kind, None): glyph for kind, glyph in KIND_GLYPHS.items()},
    **{
        (kind, lock + 1): chr(ord(piece.first_lock) + lock)
        for kind, piece in PIECES.items()
        for lock in range(MOST_LOCKS if piece.first_lock else 0)
    },
}
# These have always been free for people's own use, so they are ours only beside our start.
_LATER_GLYPHS = {KIND_GLYPHS[kind] for kind in LATER_KINDS}
_MEANINGS = {
    EMPTY: Tile.VOID,
    **{glyph: tile for tile, glyph in TILE_GLYPHS.items()},
    **dict.fromkeys(_GLYPHS.values(), Tile.FLOOR),
}
STEPS = {Facing.SOUTH: (0, 1), Facing.WEST: (-1, 0), Facing.NORTH: (0, -1), Facing.EAST: (1, 0)}


def glyph_rows(tiles: Bytes, glyphs: str) -> list[str]:
    """Each row of tiles as a string. `glyphs` has an ASCII character for each `Tile`."""
    return [row.tobytes().decode() for row in np.frombuffer(glyphs.encode(), np.uint8)[tiles]]


def write_text(level: Level) -> bytes:
    rows = [list(row) for row in glyph_rows(level.tiles, "".join(TILE_GLYPHS.values()))]
    for entity in level.entities:
        glyph = _GLYPHS.get((entity.kind, entity.lock)) or PIECES[entity.kind].glyph
        rows[entity.y][entity.x] = glyph
    return "".join("".join(row) + "\n" for row in rows).encode()


def read_text(text: str, limits: Limits) -> Sketch:
    lines = {number: line.rstrip() for number, line in filled_lines(text, limits).items()}
    captions = _captions(lines)
    numbers = [number for number in lines if number not in captions]
    rows = textwrap.dedent("\n".join(lines[number] for number in numbers)).split("\n")
    limits.check_map(max(map(len, rows)), len(rows))
    layer = glyph_layer(rows)
    sketch = sketch_of_glyphs(layer)
    sketch.remarks = passed_over(captions)

    width = usual(map(len, rows))
    uneven = [(n, len(row)) for n, row in zip(numbers, rows, strict=True) if len(row) != width]
    # Where a map is drawn with spaces, editors trim those at the end. Elsewhere a tile is missing.
    if uneven and not any(" " in row for row in rows):
        if sketch.tiles is None:
            raise ragged(*uneven[0], width)
        sketch.remarks.append(
            f"Rows differ in length, first at line {uneven[0][0]}. Short ones end in void."
        )
    return sketch


def glyph_layer(rows: list[str]) -> Layer:
    """One symbol a character. Short rows end in spaces."""
    width = max(map(len, rows))
    points = np.array([row.ljust(width) for row in rows]).view(np.uint32).reshape(-1, width)
    return Layer.of("map", points, lambda point: EMPTY if point == ord(" ") else chr(point))


def sketch_of_glyphs(layer: Layer) -> Sketch:
    """The tiles and entities, if the layer is evidently in dunlab's own characters."""
    tiles = layer.translated(_MEANINGS)
    ends = [layer.counts.get(KIND_GLYPHS[kind], 0) for kind in (Kind.START, Kind.EXIT)]
    has_own_floor = TILE_GLYPHS[Tile.FLOOR] in layer.counts or ends[0] == 1
    if tiles is None or max(ends) > 1 or not is_plausible(tiles):
        return Sketch(None, [layer])
    if (tiles == Tile.FLOOR).any() and not has_own_floor:  # As when "x" is someone's wall.
        return Sketch(None, [layer])
    if ends[0] == 0 and not _LATER_GLYPHS.isdisjoint(layer.counts):
        return Sketch(None, [layer])
    floor = np.pad(tiles == Tile.FLOOR, 1)
    entities = []
    for (kind, lock), glyph in _GLYPHS.items():
        for y, x in np.argwhere(layer.where([glyph])).tolist():
            solid = [not floor[y + 1 + dy, x + 1 + dx] for dx, dy in STEPS.values()]
            entities.append(Entity(kind, x, y, _facing(PIECES[kind], solid), lock=lock))
    return Sketch(tiles, [layer], entities)


def _facing(piece: Piece, solid: list[bool]) -> Facing:
    """Text has no room for a facing, but a torch hangs on a wall and a door faces its passage."""
    sides = sum(is_solid << side for side, is_solid in enumerate(solid))
    return list(Facing)[int(FACINGS[piece.faces, sides])]


def _captions(lines: Lines) -> Lines:
    """The lines above and below the grid: titles, notes, rules and code fences."""
    width = usual(map(len, lines.values()))
    in_rows = Counter(glyph for line in lines.values() if len(line) == width for glyph in set(line))
    familiar = _MEANINGS.keys() - _LATER_GLYPHS

    def is_caption(line: str) -> bool:
        is_full = len(line) == width
        glyphs = set(line) - {" "}
        strange = {glyph for glyph in glyphs if in_rows[glyph] <= is_full} - familiar
        letters = sum(map(str.isalpha, strange))
        if is_full:
            return letters >= 3
        return strange == glyphs or (letters > 0 and WORD.search(line) is not None)

    captions = {}
    for inwards in (iter(lines), reversed(lines)):
        for number in inwards:
            if not is_caption(lines[number]):
                break
            captions[number] = lines[number]
    return captions
