"""A level's pieces and areas as LDtk's entities: a type for each kind, and their instances."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID, uuid5

from dunlab.formats.editors.ldtk.definitions import Document, EntityType, Enum, Field, Sheet
from dunlab.formats.editors.ldtk.names import identifiers
from dunlab.formats.exporting.areas import rectangles
from dunlab.model.areas import ROLES
from dunlab.model.level import Level
from dunlab.model.pieces import PIECES, AnyKind, Faces, Kind, OwnKind
from dunlab.model.tiles import MOST_LOCKS, Entity, Facing
from dunlab.render.tileset import entity_sprite

PIECES_LAYER, AREAS_LAYER, AREA_TAG = "Entities", "Areas", "area"
_AREA_COLOURS = {"room": "#63C74D", "corridor": "#FEAE34"}
_LINKED = {"editorDisplayMode": "RefLinkBetweenCenters"}


@dataclass(frozen=True)
class Floor:
    """A level in a project. Its ids follow from the project's, so the bytes are always the same."""

    level: Level
    project: UUID
    number: int  # its place in the project, from 0
    top: int  # its `worldY`, in pixels

    def iid(self, *path: object) -> str:
        return str(uuid5(self.project, "/".join(map(str, (self.number, *path)))))

    def reference(self, layer: str, *path: object) -> Document:
        return {
            "entityIid": self.iid(layer, *path),
            "layerIid": self.iid(layer),
            "levelIid": self.iid(),
            "worldIid": world_iid(self.project),
        }


def world_iid(project: UUID) -> str:
    return str(uuid5(project, "world"))


class EntityTypes:
    def __init__(self, levels: Sequence[Level], sheet: Sheet, uids: Iterator[int]) -> None:
        self._sheet, self._uids, self._size = sheet, uids, sheet.atlas.tile_size
        self._facings = Enum(next(uids), "Facing", list(Facing))
        self._roles = Enum(next(uids), "Role", ROLES)
        # A map from a file may have a lock on any piece.
        self._locked = {each.kind for level in levels for each in level.entities if each.lock}
        self._pieces = {
            kind: self._piece_type(kind, name)
            for kind, name in identifiers(levels[0].draft.own).items()
        }
        self._areas = {kind: self._area_type(kind) for kind in _AREA_COLOURS}

    def enums(self) -> list[Document]:
        return [self._facings.definition(), self._roles.definition()]

    def definitions(self) -> list[Document]:
        types = (*self._pieces.values(), *self._areas.values())
        return [each.definition(self._size) for each in types]

    def pieces(self, floor: Floor, below: Floor | None) -> Iterator[Document]:
        doors = [each for each in floor.level.entities if each.kind is Kind.DOOR and each.lock]
        for entity in floor.level.entities:
            sprite = self._sheet.rectangle(entity_sprite(entity))
            values: dict[str, Any] = {"facing": entity.facing, "look": entity.look}
            values |= {"lock": entity.lock, "sprite": sprite}
            if entity.kind is Kind.KEY:
                opened = [door for door in doors if door.lock == entity.lock]
                values["opens"] = [_reference(floor, door) for door in opened]
            elif entity.kind is Kind.EXIT:
                values["leads_to"] = below and _start_of(below)
            iid, box = floor.iid(PIECES_LAYER, entity.x, entity.y), (entity.x, entity.y, 1, 1)
            yield self._instance(floor, self._pieces[entity.kind], iid, box, values)

    def areas(self, floor: Floor) -> Iterator[Document]:
        for area, parts in zip(floor.level.areas, rectangles(floor.level), strict=True):
            lefts, tops, rights, bottoms = zip(*parts, strict=True)
            box = min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops)
            values = {
                "number": area.id,
                "role": area.role,
                "depth": area.depth,
                "locks": area.locks,
                "tags": area.tags,
                "neighbours": [floor.reference(AREAS_LAYER, each) for each in area.neighbours],
                "rectangles": [n for x, y, r, b in parts for n in (x, y, r - x, b - y)],
            }
            iid = floor.iid(AREAS_LAYER, area.id)
            yield self._instance(floor, self._areas[area.kind], iid, box, values)

    def _instance(
        self,
        floor: Floor,
        type: EntityType,
        iid: str,
        box: tuple[int, int, int, int],
        values: Mapping[str, Any],
    ) -> Document:
        x, y, width, height = (tiles * self._size for tiles in box)
        return {
            "__identifier": type.name,
            "__grid": box[:2],
            "__pivot": [0, 0],
            "__tags": type.tags,
            "__tile": values.get("sprite"),
            "__smartColor": type.colour,
            "__worldX": x,
            "__worldY": floor.top + y,
            "iid": iid,
            "width": width,
            "height": height,
            "defUid": type.uid,
            "px": [x, y],
            "fieldInstances": [each.holding(values[each.name]) for each in type.fields],
        }

    def _field(
        self, name: str, type: str | Enum, doc: str, is_array: bool = False, **more: object
    ) -> Field:
        return Field(next(self._uids), name, type, doc, is_array, more)

    def _piece_type(self, kind: AnyKind, name: str) -> EntityType:
        piece, field = PIECES[kind], self._field
        fields = [field("facing", self._facings, "South is down the screen.")]
        if piece.looks > 1:
            fields.append(field("look", "Int", "Which drawing.", min=0, max=piece.looks - 1))
        if piece.first_lock or kind in self._locked:
            doc = "A locked door and its key share a number."
            shown = {"editorDisplayMode": "ValueOnly"}
            fields.append(field("lock", "Int", doc, False, min=1, max=MOST_LOCKS, **shown))
        if kind is Kind.KEY:
            fields.append(field("opens", "EntityRef", "The doors with its lock.", True, **_LINKED))
        if kind is Kind.EXIT:
            doc = "The start of the floor below."
            fields.append(field("leads_to", "EntityRef", doc, False, **_LINKED))
        if piece.faces is not Faces.SOUTH or piece.first_lock:
            doc = "Its picture, for its facing, look and lock."
            shown = {"editorDisplayMode": "EntityTile"}
            fields.append(field("sprite", "Tile", doc, False, tilesetUid=self._sheet.uid, **shown))
        is_own = isinstance(kind, OwnKind)
        return EntityType(
            next(self._uids),
            name,
            piece.colour.upper(),
            ["blocks"] * piece.blocks + ["own"] * is_own,
            fields,
            self._sheet.rectangle(entity_sprite(Entity(kind, 0, 0))),
            doc=kind.value if is_own else None,
            is_single=kind in (Kind.START, Kind.EXIT),
        )

    def _area_type(self, kind: str) -> EntityType:
        field = self._field
        fields = [
            field("number", "Int", "Its id in dunlab.", editorDisplayMode="ValueOnly"),
            field("role", self._roles, "Its part in the way from the start to the exit."),
            field("depth", "Int", "Areas from the start's, or -1 if there is no way."),
            field("locks", "Int", "Those that every walk to it must pass.", True),
            field("neighbours", "EntityRef", "The areas that it touches.", True),
            field("rectangles", "Int", "Its exact tiles: x, y, width, height, and so on.", True),
            field("tags", "String", "Its name in a plan, its vault's name and its decor.", True),
        ]
        name, colour = kind.capitalize(), _AREA_COLOURS[kind]
        return EntityType(next(self._uids), name, colour, [AREA_TAG], fields)


def _reference(floor: Floor, entity: Entity) -> Document:
    return floor.reference(PIECES_LAYER, entity.x, entity.y)


def _start_of(floor: Floor) -> Document | None:
    starts = (each for each in floor.level.entities if each.kind is Kind.START)
    return next((_reference(floor, start) for start in starts), None)
