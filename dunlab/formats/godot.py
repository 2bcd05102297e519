"""A level as a scene for Godot 4.3 or later: tiles, a marker for each entity, and the areas."""

import base64
import json
from collections import Counter
from collections.abc import Iterator

import numpy as np

from dunlab.formats.areas import area_document, rectangles
from dunlab.formats.tileset_image import image_name, image_rows
from dunlab.model.level import Level
from dunlab.model.pieces import AnyKind, Kind, OwnKind
from dunlab.model.stats import COUNT_ENDING, count_name
from dunlab.model.tiles import Tile
from dunlab.render.tileset import COLUMNS, SPRITES, TILE_SIZE, entity_sprite, ground_sprites

_HALF = TILE_SIZE // 2
_SQUARE = f"{-_HALF}, {-_HALF}, {_HALF}, {-_HALF}, {_HALF}, {_HALF}, {-_HALF}, {_HALF}"
_TILE_VECTOR = f"Vector2i({TILE_SIZE}, {TILE_SIZE})"
_TEXTURE = 'texture = ExtResource("1_tiles")'


def write_scene(level: Level) -> bytes:
    sections = [
        ["[gd_scene load_steps=4 format=4]"],
        # A path without res:// is relative to the scene, so the two files can go in any folder.
        [f'[ext_resource type="Texture2D" path="{image_name(level)}" id="1_tiles"]'],
        [
            '[sub_resource type="TileSetAtlasSource" id="TileSetAtlasSource_tiles"]',
            _TEXTURE,
            f"texture_region_size = {_TILE_VECTOR}",
            *_atlas_lines(),
        ],
        [
            '[sub_resource type="TileSet" id="TileSet_tiles"]',
            f"tile_size = {_TILE_VECTOR}",
            "physics_layer_0/collision_layer = 1",
            'custom_data_layer_0/name = "type"',
            "custom_data_layer_0/type = 4",  # String
            'sources/0 = SubResource("TileSetAtlasSource_tiles")',
        ],
        [
            '[node name="Level" type="Node2D"]',
            "texture_filter = 1",  # Nearest, for pixel art
            *_metadata(dunlab_link=level.link or None),
        ],
        [
            '[node name="Tiles" type="TileMapLayer" parent="."]',
            f'tile_map_data = PackedByteArray("{_tile_map_data(level)}")',
            'tile_set = SubResource("TileSet_tiles")',
        ],
        ['[node name="Entities" type="Node2D" parent="."]'],
        *_entity_sections(level),
        # Hidden, or the editor would tint the whole floor. A hidden area still notices bodies.
        ['[node name="Areas" type="Node2D" parent="."]', "visible = false"],
        *_area_sections(level),
    ]
    return ("\n\n".join(map("\n".join, sections)) + "\n").encode()


def _atlas_lines() -> Iterator[str]:
    for place, sprite in enumerate(SPRITES):
        if sprite.tile is not None:
            tile = f"{place % COLUMNS}:{place // COLUMNS}/0"
            yield f"{tile} = 0"
            if sprite.tile is not Tile.FLOOR:
                yield f"{tile}/physics_layer_0/polygon_0/points = PackedVector2Array({_SQUARE})"
            yield f'{tile}/custom_data_0 = "{sprite.tile.name.lower()}"'


def _tile_map_data(level: Level) -> str:
    """A format number, then for each cell: x, y, source, atlas x, atlas y and alternative."""
    cells = np.zeros((level.height, level.width, 6), "<u2")
    cells[..., 1], cells[..., 0] = np.indices(level.tiles.shape)
    cells[..., 4], cells[..., 3] = np.divmod(ground_sprites(level), COLUMNS)
    return base64.b64encode(bytes(2) + cells.tobytes()).decode()


def _entity_sections(level: Level) -> Iterator[list[str]]:
    counts: Counter[AnyKind] = Counter()
    rows = image_rows(level)
    for entity in level.entities:
        kind = entity.kind
        counts[kind] += 1
        name, group = _node_name(kind, counts[kind]), json.dumps(kind, ensure_ascii=False)
        yield [
            f'[node name="{name}" type="Marker2D" parent="Entities" groups=[{group}]]',
            f"position = Vector2({entity.x * TILE_SIZE + _HALF}, {entity.y * TILE_SIZE + _HALF})",
            *_metadata(
                kind=kind,
                facing=entity.facing,
                look=entity.look,
                lock=entity.lock,
                blocks=entity.blocks,
            ),
        ]
        yield [
            f'[node name="Sprite" type="Sprite2D" parent="Entities/{name}"]',
            _TEXTURE,
            f"hframes = {COLUMNS}",
            f"vframes = {rows}",
            f"frame = {entity_sprite(entity)}",
        ]


def _node_name(kind: AnyKind, number: int) -> str:
    if isinstance(kind, OwnKind):  # Godot forbids several signs in a node's name.
        return f"{count_name(kind).removesuffix(COUNT_ENDING)}_{number}"
    return kind.title().replace("_", "") + ("" if kind in (Kind.START, Kind.EXIT) else str(number))


def _area_sections(level: Level) -> Iterator[list[str]]:
    """Rectangles, as one polygon cannot have a hole for a pillar or for a room within a ring."""
    for area, boxes in zip(level.areas, rectangles(level), strict=True):
        name, values = area.name.replace(" ", ""), area_document(area)
        x, y = (along * TILE_SIZE + _HALF for along in values.pop("centre"))
        yield [
            f'[node name="{name}" type="Area2D" parent="Areas" groups=["{area.kind}"]]',
            f"position = Vector2({x}, {y})",
            "collision_layer = 0",  # It notices bodies, and nothing runs into it.
            *_metadata(**values),
        ]
        for number, box in enumerate(boxes, 1):
            left, right = (along * TILE_SIZE - x for along in box[::2])
            top, bottom = (along * TILE_SIZE - y for along in box[1::2])
            corners = left, top, right, top, right, bottom, left, bottom
            yield [
                f'[node name="Part{number}" type="CollisionPolygon2D" parent="Areas/{name}"]',
                f"polygon = PackedVector2Array{corners}",
            ]


def _metadata(**values: str | int | tuple[int, ...] | None) -> list[str]:
    """Godot spells text, whole numbers, truth values and lists as JSON does."""
    return [f"metadata/{name} = {json.dumps(v)}" for name, v in values.items() if v is not None]
