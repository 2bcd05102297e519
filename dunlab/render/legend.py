"""The words and samples that explain a picture of a level."""

from collections.abc import Callable, Mapping

import numpy as np

from dunlab.core.arrays import Bytes
from dunlab.core.seeds import Seed
from dunlab.model.level import Level, kinds_by_code, piece_planes
from dunlab.model.pieces import PIECES, AnyKind, Faces, Kind
from dunlab.model.stats import STATS
from dunlab.model.surfaces import SURFACE_LABELS, Surface
from dunlab.model.tiles import CODE_COUNT, CODES, KIND, Entity, Facing, Tile
from dunlab.render import scene
from dunlab.render.painting import Painting
from dunlab.render.pixels import opaque, over
from dunlab.render.terrain import NORTH, SOUTH
from dunlab.render.themes import THEMES
from dunlab.render.tileset import atlas, entity_sprite, surface_sprite, tile_sample

Legend = dict[str, Bytes]  # an RGBA sample under each label


def title(level: Level, spelt: Callable[[Seed], str] = str) -> str:
    size = f"{level.width} × {level.height}"
    if not level.recipe:
        return f"Imported map, {size}"
    if storey := level.storey:
        whole = f"{storey.recipe.record.label}, seed {spelt(storey.recipe.seed)}"
        return f"Floor {storey.number} of {storey.stack.count}: {whole}, {size}"
    return f"{level.recipe.record.label}, seed {spelt(level.recipe.seed)}, {size}"


def caption(stats: Mapping[str, float]) -> str:
    """The two figures that go under a small map."""
    route, floor = (STATS[name].show(stats[name]) for name in ("route_length", "open_percent"))
    return f"route {route} · open {floor}"


def kinds_in(level: Level) -> list[AnyKind]:
    counts = np.bincount(piece_planes(level)[KIND].ravel(), minlength=CODE_COUNT)
    return [kind for code, kind in kinds_by_code(level).items() if counts[code]]


def surfaces_in(level: Level) -> list[Surface]:
    return [Surface(each) for each in np.unique(level.surface[level.surface > 0])]


def surface_sample(theme: str, surface: Surface) -> Bytes:
    """One tile of it, as RGBA. A chasm is known by its brinks, and a bridge by its rails."""
    edges = {Surface.CHASM: 15, Surface.BRIDGE: NORTH | SOUTH}.get(surface, 0)
    sprites = atlas(theme)
    return over(sprites[tile_sample(Tile.FLOOR)], sprites[surface_sprite(surface, edges)])


def ends_of(level: Level) -> dict[Kind, tuple[int, int]]:
    """The x and y of the start and the exit, where the level has them."""
    kinds = piece_planes(level)[KIND]
    return {
        kind: (place % level.width, place // level.width)
        for kind in (Kind.START, Kind.EXIT)
        for place in np.flatnonzero(kinds == CODES[kind])[:1].tolist()
    }


def sample_of(kind: AnyKind) -> Entity:
    """The pose in which a kind is easiest to know."""
    return Entity(kind, 0, 0, Facing.NORTH if PIECES[kind].faces is Faces.WALL else Facing.SOUTH)


def map_legend(level: Level, tile_size: int) -> Legend:
    """What the plain map shows at that tile size. The void needs no entry."""
    tiles = [tile for tile in Tile if tile and (level.tiles == int(tile)).any()]
    theme, kinds = THEMES[level.theme], kinds_in(level)
    sprites = atlas(level.theme, level.draft.own)
    if tile_size < scene.SMALLEST_SPRITE:
        samples = {tile: opaque([theme.tiles[tile]])[None] for tile in tiles}
        pieces = {kind: opaque([theme.kinds[kind]])[None] for kind in kinds}
    else:
        samples = {tile: sprites[tile_sample(tile)] for tile in tiles}
        above = sprites[[entity_sprite(sample_of(kind)) for kind in kinds]]
        floors = np.broadcast_to(sprites[tile_sample(Tile.FLOOR)], above.shape)
        pieces = dict(zip(kinds, over(floors, above), strict=True))
    if Tile.OBSTACLE in samples:
        samples[Tile.OBSTACLE] = scene.obstacle_sample(level, tile_size)
    ground = {tile.name.capitalize(): sample for tile, sample in samples.items()}
    for each in surfaces_in(level):
        flat = opaque([theme.surfaces[each]])[None]
        is_flat = tile_size < scene.SMALLEST_SPRITE
        ground[SURFACE_LABELS[each]] = flat if is_flat else surface_sample(level.theme, each)
    return ground | {PIECES[kind].label: sample for kind, sample in pieces.items()}


def overlay_legend(painting: Painting) -> Legend:
    return {swatch.label: scene.swatch_sprite(swatch) for swatch in painting.swatches}
