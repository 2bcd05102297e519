"""A map as text, one character a tile."""

from collections.abc import Iterable, Sequence

import numpy as np

from dunlab.core.arrays import Bytes, Mask
from dunlab.core.errors import quoted
from dunlab.core.grid import bordering
from dunlab.formats.importing.raw_map import EMPTY, Layer, RawMap, is_mostly_at_edge, is_plausible
from dunlab.model.level import Level
from dunlab.model.own_pieces import LETTERS, NO_LETTER
from dunlab.model.pieces import LATER_KINDS, ONE_WAY_SIGNS, PIECES, AnyKind, Kind
from dunlab.model.surfaces import IS_DEEP, SURFACE_GLYPHS, Surface
from dunlab.model.tiles import MOST_LOCKS, STEPS, Entity, Facing, Tile, facing_for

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
_ONE_WAY_GLYPHS = dict(zip(Facing, ONE_WAY_SIGNS, strict=True))
# Other people's maps use these characters too, so they are our pieces only in a map with our start.
_LATER_GLYPHS = {*(KIND_GLYPHS[kind] for kind in LATER_KINDS), *ONE_WAY_SIGNS}
_START, _EXIT = KIND_GLYPHS[Kind.START], KIND_GLYPHS[Kind.EXIT]
_PLAYER = "@"  # Roguelikes mark the start with it.
# Doors and treasure are the same in everyone's maps.
_COMMON = {_START, _EXIT, KIND_GLYPHS[Kind.DOOR], KIND_GLYPHS[Kind.CHEST]}
_TELLING = {*_GLYPHS.values(), *ONE_WAY_SIGNS} - _COMMON
MEANINGS = {
    EMPTY: Tile.VOID,
    **{glyph: tile for tile, glyph in TILE_GLYPHS.items()},
    **dict.fromkeys([*_GLYPHS.values(), *ONE_WAY_SIGNS], Tile.FLOOR),
}
SURFACE_SIGNS = {SURFACE_GLYPHS[surface]: surface for surface in Surface if surface}


def glyph_rows(tiles: Bytes, glyphs: str) -> list[str]:
    """Each row of tiles as a string. `glyphs` has an ASCII character for each `Tile`."""
    return [row.tobytes().decode() for row in np.frombuffer(glyphs.encode(), np.uint8)[tiles]]


def write_text(level: Level) -> bytes:
    rows = [list(row) for row in glyph_rows(level.tiles, "".join(TILE_GLYPHS.values()))]
    for y, x in np.argwhere(level.surface).tolist():
        rows[y][x] = SURFACE_GLYPHS[level.surface[y, x]]
    for entity in level.entities:
        glyph = _GLYPHS.get((entity.kind, entity.lock)) or PIECES[entity.kind].glyph
        is_one_way = entity.kind is Kind.ONE_WAY_DOOR
        rows[entity.y][entity.x] = _ONE_WAY_GLYPHS[entity.facing] if is_one_way else glyph
    return "".join("".join(row) + "\n" for row in rows).encode()


def raw_map_of_glyphs(layers: Sequence[Layer]) -> RawMap:
    """The raw map has tiles only if the first layer is plainly ours, or plainly `#` and `.`."""
    first, surface = layers[0], layers[0].surfaces(SURFACE_SIGNS)
    ours = first.drained(SURFACE_SIGNS, ".") if _has_our_surfaces(first, surface) else first
    # Text does not say what a designer's own pieces are, so only the floor under them is read.
    letters = [each for each in first.symbols if each in (*LETTERS, NO_LETTER)]
    bare = ours.drained(letters, ".")
    tiles = bare.translated(MEANINGS)
    if letters and not (tiles is not None and _has_own_pieces(bare, tiles)):
        tiles, bare = None, ours

    def entities_in(layer: Layer, tiles: Bytes, remarks: list[str]) -> list[Entity]:
        if layer is first and letters and bare is not ours:
            remarks.append(
                "Text does not say what your own pieces are, so these were left out: "
                f"{', '.join(f'{quoted(each)} ({first.counts[each]:,})' for each in letters)}. "
                "A JSON, Tiled or LDtk file keeps them."
            )
        return glyph_entities(bare if layer is first else layer, tiles, remarks)

    # Letters that are joined up may be trees or walls, unless our void lies behind our walls.
    is_doubtful = TILE_GLYPHS[Tile.VOID] not in first.symbols and _is_like_a_wall(
        first.where(letters)
    )
    if tiles is not None and (is_doubtful or not _is_plain(bare, tiles)):
        tiles = None
    return RawMap(
        tiles, layers, surface=None if ours is first else surface, entities_in=entities_in
    )


def _has_own_pieces(bare: Layer, tiles: Bytes) -> bool:
    """Whether a map is ours but for its letters, which are floor in `bare`."""
    return bare.counts.get(_START) == 1 and is_plausible(tiles) and _is_surely_ours(bare, tiles)


def _has_our_surfaces(layer: Layer, surface: Bytes) -> bool:
    """Other maps have walls of `-`, `|` and `=`, so ours must show its start and its own walls."""
    symbols = set(layer.symbols)
    if _START not in symbols or not symbols & {"#", "O"} or is_mostly_at_edge(surface > 0):
        return False
    return bool(symbols & {"~", "O"} or not symbols & {"-", "|"} or IS_DEEP[surface].any())


def _is_plain(layer: Layer, tiles: Bytes) -> bool:
    counts, floor = layer.counts, tiles == Tile.FLOOR
    if max(counts.get(_START, 0), counts.get(_EXIT, 0)) > 1 or not is_plausible(tiles):
        return False
    pieces = counts.keys() & _TELLING
    if _START not in counts:
        return not pieces and (TILE_GLYPHS[Tile.FLOOR] in counts or not floor.any())
    has_odd_walls = any(_is_like_a_wall(layer.where([glyph])) for glyph in pieces)
    return not has_odd_walls or _is_surely_ours(layer, tiles)


def _is_surely_ours(layer: Layer, tiles: Bytes) -> bool:
    # Our crowded maps give themselves away: by "~" behind the walls, by "O" for all that is
    # solid, by a "!" that always hangs on something, or by many kinds of furniture within "#".
    counts, torches = layer.counts, layer.where([KIND_GLYPHS[Kind.TORCH]])
    solid = np.pad(tiles != Tile.FLOOR, 1, constant_values=True)
    return bool(
        TILE_GLYPHS[Tile.VOID] in counts
        or (counts.get(TILE_GLYPHS[Tile.OBSTACLE], 0) > 2 and TILE_GLYPHS[Tile.WALL] not in counts)
        or (len(counts.keys() & _TELLING) > 3 and TILE_GLYPHS[Tile.WALL] in counts)
        or (torches.sum() > 1 and bordering(solid)[1:-1, 1:-1][torches].all())
    )


def _is_like_a_wall(mask: Mask) -> bool:
    """Whether most of these tiles touch each other, as walls do and furniture does not."""
    return bool(mask.sum() > 2 and bordering(mask)[mask].mean() > 0.6)


def glyph_entities(layer: Layer, tiles: Bytes, remarks: list[str]) -> list[Entity]:
    """The ends, and our furniture too unless the map is in someone else's characters."""
    floor, symbols = tiles == Tile.FLOOR, set(layer.symbols)
    walked = {layer.symbols[index] for index in np.unique(layer.cells[floor])}
    is_ours = symbols <= MEANINGS.keys() and (_START in symbols or not symbols & _LATER_GLYPHS)
    signs = (walked if is_ours else set()) | (symbols & {_START, _EXIT})
    if _START in symbols and (unread := (walked - signs) & {*_GLYPHS.values(), *ONE_WAY_SIGNS}):
        remarks.append(
            "The map has characters that are not dunlab's, so these were read as bare floor, and "
            f"not as its pieces: {' '.join(sorted(unread))}"
        )
    placed = [
        (kind, lock, x, y)
        for (kind, lock), glyph in _GLYPHS.items()
        if glyph in signs and kind is not Kind.ONE_WAY_DOOR
        for y, x in np.argwhere(layer.where([glyph])).tolist()
    ]
    if _START not in symbols and layer.counts.get(_PLAYER) == 1:
        [(y, x)] = np.argwhere(layer.where([_PLAYER])).tolist()
        placed.append((Kind.START, None, x, y))
    one_way_doors = [
        Entity(Kind.ONE_WAY_DOOR, x, y, facing)
        for facing, glyph in _ONE_WAY_GLYPHS.items()
        if glyph in signs
        for y, x in np.argwhere(layer.where([glyph])).tolist()
    ]
    return facing_entities(placed, floor) + one_way_doors


def facing_entities(
    placed: Iterable[tuple[AnyKind, int | None, int, int]], floor: Mask
) -> list[Entity]:
    """Entities of these kinds, locks and places, turned to suit the walls beside them."""
    (height, width), entities = floor.shape, []
    for kind, lock, x, y in placed:
        sides = sum(
            (not (0 <= x + dx < width and 0 <= y + dy < height and floor[y + dy, x + dx])) << side
            for side, (dx, dy) in enumerate(STEPS.values())
        )
        facing = list(Facing)[facing_for(int(PIECES[kind].faces), int(sides))]
        entities.append(Entity(kind, x, y, facing, lock=lock))
    return entities
