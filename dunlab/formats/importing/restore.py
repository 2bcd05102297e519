"""From a raw map to a measured level, with its recipe if the file still matches it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dunlab.core.arrays import Bytes
from dunlab.core.errors import DunlabError
from dunlab.formats.importing.answer import Answer, settled
from dunlab.formats.importing.raw_map import RawMap
from dunlab.formats.importing.reading import so_were
from dunlab.model.level import Level, altered
from dunlab.model.pieces import AnyKind, Kind
from dunlab.model.settings import Aspect, declared_in
from dunlab.model.surfaces import IS_DEEP, SURFACE_LABELS
from dunlab.model.tiles import Entity, Tile
from dunlab.recipes.assemble import assemble
from dunlab.recipes.links import read_link
from dunlab.recipes.pipeline import build
from dunlab.stages.looks import ThemeSettings

_THEMES = declared_in(ThemeSettings, Aspect.LOOKS)["theme"].choices.keys() - {"seed"}


def restore(raw_map: RawMap, answer: Answer | None = None) -> Level:
    """Raises `Question` unless the raw map or the answer says what is floor."""
    raw_map = settled(raw_map, answer or Answer())
    tiles, remarks = raw_map.tiles, raw_map.remarks
    assert tiles is not None
    theme = raw_map.theme if raw_map.theme in _THEMES else "dungeon"
    surface = np.zeros_like(tiles) if raw_map.surface is None else raw_map.surface
    entities = _on_floor(raw_map.entities, tiles, surface, remarks)
    level = assemble(tiles, entities, theme, raw_map.own, raw_map.rooms, surface)
    level = _with_looks(level, raw_map)
    marked = {entity.kind for entity in entities}
    if invented := {each.kind: each for each in level.entities if each.kind not in marked}:
        ends = [invented[kind] for kind in (Kind.START, Kind.EXIT) if kind in invented]
        kinds = " or ".join(each.kind for each in ends)
        places = " and ".join(f"the {each.kind} at ({each.x}, {each.y})" for each in ends)
        remarks.append(f"No {kinds} was found in the file, so dunlab put {places}.")
    if raw_map.link:
        level = _with_recipe(level, raw_map, remarks)
    return replace(level, warnings=(*remarks, *level.warnings))


def _on_floor(
    entities: Sequence[Entity], tiles: Bytes, surface: Bytes, remarks: list[str]
) -> list[Entity]:
    """The entities that can stand where they are. An edit may strand some, which are left out."""
    height, width = tiles.shape
    is_floor = (tiles == Tile.FLOOR).tolist()
    kept: dict[tuple[int, int], Entity] = {}
    ends: set[AnyKind] = set()
    faults = []
    # The start and exit come first, so that they win a tile from furniture.
    for entity in sorted(entities, key=lambda entity: entity.kind not in (Kind.START, Kind.EXIT)):
        x, y = entity.x, entity.y
        if not (0 <= x < width and 0 <= y < height and is_floor[y][x]):
            faults.append((entity, "it does not stand on floor"))
        elif IS_DEEP[surface[y, x]]:
            faults.append((entity, f"its tile is {SURFACE_LABELS[surface[y, x]].lower()}"))
        elif (x, y) in kept:
            faults.append((entity, f"the {kept[x, y].kind} has that tile"))
        elif entity.kind in ends:
            faults.append((entity, "a level has only one"))
        else:
            kept[x, y] = entity
            ends |= {entity.kind} & {Kind.START, Kind.EXIT}
    if faults:
        first, reason = faults[0]
        more = so_were(len(faults) - 1)
        remarks.append(f"The {first.kind} at ({first.x}, {first.y}) was left out: {reason}.{more}")
    return list(kept.values())


def _with_looks(level: Level, raw_map: RawMap) -> Level:
    """Keep the stored looks and heights, where they suit the tiles."""
    if raw_map.looks is not None:
        most = np.select([level.floor, level.tiles == Tile.WALL], [3, 1], 0).astype(np.uint8)
        level = altered(level, looks=np.minimum(raw_map.looks, most))
    if raw_map.heights is not None:
        is_kept = (level.tiles == Tile.OBSTACLE) & (raw_map.heights > 0)
        level = altered(level, heights=np.where(is_kept, raw_map.heights, level.heights))
    return level


def _with_recipe(stored: Level, raw_map: RawMap, remarks: list[str]) -> Level:
    """The level of the file's link if that is the stored level, and otherwise the stored one."""
    try:
        recipe = read_link(raw_map.link).recipe
    except DunlabError as error:
        remarks.append(f"The map is read as stored, without its settings. {error}")
        return stored
    # Comparing sizes first keeps a small file from starting a large build.
    sized = build(recipe, through=Aspect.SIZE)
    if (sized.width, sized.height) == (stored.width, stored.height):
        made = build(recipe)
        if (
            (made.theme, made.entities) == (stored.theme, stored.entities)
            and made.draft.own == stored.draft.own
            and np.array_equal(made.tiles, stored.tiles)
            and np.array_equal(made.surface, stored.surface)
            and (raw_map.looks is None or np.array_equal(made.looks, stored.looks))
            and (raw_map.heights is None or np.array_equal(made.heights, stored.heights))
        ):
            return made
    remarks.append("The map was edited after export, so it is read as stored and has no link.")
    return stored
