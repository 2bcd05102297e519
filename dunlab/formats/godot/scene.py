"""A level as a scene for Godot 4.3 or later: tiles, surfaces, entities and areas."""

import base64
import json
from collections import Counter
from collections.abc import Iterator

import numpy as np

from dunlab.core.arrays import Ints, Mask
from dunlab.formats.exporting.areas import area_document, rectangles
from dunlab.formats.exporting.atlas import Atlas, atlas_of
from dunlab.formats.godot.tile_set import (
    COVERED,
    TEXTURE,
    Section,
    joined,
    number_list,
    rectangle,
    tile_set_sections,
)
from dunlab.model.level import Level, piece_planes
from dunlab.model.pieces import AnyKind, Kind, OwnKind
from dunlab.model.stats import COUNT_ENDING, count_name
from dunlab.model.surfaces import IS_DEEP
from dunlab.model.tiles import BLOCKS, KIND
from dunlab.render.art import Tileset
from dunlab.render.tileset import NO_SPRITE, entity_sprite, ground_sprites, surface_sprites

# Walls and lakes are bodies. An area that touched one would signal `body_entered` at once.
_INSET = 0.1  # pixels


def write_scene(level: Level, tileset: Tileset | None = None) -> bytes:
    atlas = atlas_of(level, tileset)
    is_covered = IS_DEEP[level.surface] | BLOCKS[piece_planes(level)[KIND]]
    sections = [
        ["[gd_scene format=4]"],
        *tile_set_sections(atlas, '[sub_resource type="TileSet" id="TileSet_tiles"]'),
        [
            '[node name="Level" type="Node2D"]',
            "texture_filter = 1",  # Nearest, for pixel art
            *_metadata(dunlab_link=level.link or None),
        ],
        _layer("Tiles", ground_sprites(level), atlas, is_covered),
        _layer("Surfaces", surface_sprites(level), atlas),
        ['[node name="Entities" type="Node2D" parent="."]'],
        *_entity_sections(level, atlas),
        # Hidden, or the editor would tint the whole floor. A hidden area still notices bodies.
        ['[node name="Areas" type="Node2D" parent="."]', "visible = false"],
        *_area_sections(level, atlas.tile_size),
    ]
    return joined(sections)


def _layer(name: str, tiles: Ints, atlas: Atlas, is_covered: Mask | bool = False) -> Section:
    """The data is a format number, then each cell's x, y, source, column, row and alternative."""
    cells = np.zeros((*tiles.shape, 6), "<u2")
    cells[..., 1], cells[..., 0] = np.indices(tiles.shape)
    cells[..., 4], cells[..., 3] = np.divmod(tiles, atlas.columns)
    cells[..., 5] = COVERED * is_covered
    data = base64.b64encode(bytes(2) + cells[tiles != NO_SPRITE].tobytes()).decode()
    return [
        f'[node name="{name}" type="TileMapLayer" parent="."]',
        f'tile_map_data = PackedByteArray("{data}")',
        'tile_set = SubResource("TileSet_tiles")',
    ]


def _entity_sections(level: Level, atlas: Atlas) -> Iterator[Section]:
    counts: Counter[AnyKind] = Counter()
    size = atlas.tile_size
    for entity in level.entities:
        kind = entity.kind
        counts[kind] += 1
        name, group = _node_name(kind, counts[kind]), json.dumps(kind, ensure_ascii=False)
        yield [
            f'[node name="{name}" type="Marker2D" parent="Entities" groups=[{group}]]',
            f"position = Vector2({number_list((entity.x + 0.5) * size, (entity.y + 0.5) * size)})",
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
            f"texture = {TEXTURE}",
            f"hframes = {atlas.columns}",
            f"vframes = {atlas.rows}",
            f"frame = {entity_sprite(entity)}",
        ]


def _node_name(kind: AnyKind, number: int) -> str:
    if isinstance(kind, OwnKind):  # Godot forbids several signs in a node's name.
        return f"{count_name(kind).removesuffix(COUNT_ENDING)}_{number}"
    return kind.title().replace("_", "") + ("" if kind in (Kind.START, Kind.EXIT) else str(number))


def _area_sections(level: Level, size: int) -> Iterator[Section]:
    """An area is made of rectangles, as a polygon cannot have a hole for a pillar or a lake."""
    parts = rectangles(level, without=IS_DEEP[level.surface])
    for area, boxes in zip(level.areas, parts, strict=True):
        name, values = area.name.replace(" ", ""), area_document(area)
        x, y = ((along + 0.5) * size for along in values.pop("centre"))
        yield [
            f'[node name="{name}" type="Area2D" parent="Areas" groups=["{area.kind}"]]',
            f"position = Vector2({number_list(x, y)})",
            "collision_layer = 0",  # It notices bodies, and nothing runs into it.
            "collision_mask = 3",  # A new body is on layer 1, and our project's player on layer 2.
            *_metadata(**values),
        ]
        for number, box in enumerate(boxes, 1):
            left, top = box[0] * size - x + _INSET, box[1] * size - y + _INSET
            right, bottom = box[2] * size - x - _INSET, box[3] * size - y - _INSET
            yield [
                f'[node name="Part{number}" type="CollisionPolygon2D" parent="Areas/{name}"]',
                f"polygon = {rectangle(left, top, right, bottom)}",
            ]


def _metadata(**values: str | int | tuple[int, ...] | None) -> list[str]:
    """Godot spells text, whole numbers, truth values and lists as JSON does."""
    return [f"metadata/{name} = {json.dumps(v)}" for name, v in values.items() if v is not None]
