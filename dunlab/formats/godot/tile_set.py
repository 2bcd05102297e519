"""An atlas as a Godot 4 TileSet, with collision, navigation, occlusion and terrains."""

from collections.abc import Iterator, Mapping

from dunlab.formats.exporting.atlas import Atlas
from dunlab.model.surfaces import IS_DEEP
from dunlab.model.tiles import Tile

TEXTURE = 'ExtResource("1_tiles")'
# Each floor tile has this alternative, with no navigation, for where something blocks the way.
COVERED = 1
# Wall is first because Godot settles a tie, as at the edge of the map, for the lowest number.
_TERRAINS = {"Wall": "0.35, 0.4, 0.75", "Floor": "0.9, 0.75, 0.4", "Obstacle": "0.8, 0.35, 0.3"}
_WALL, _FLOOR, _OBSTACLE = range(len(_TERRAINS))
_TERRAIN_OF = {Tile.VOID: _WALL, Tile.WALL: _WALL, Tile.FLOOR: _FLOOR, Tile.OBSTACLE: _OBSTACLE}
_PEERS = (
    *("top_side", "top_right_corner", "right_side", "bottom_right_corner"),
    *("bottom_side", "bottom_left_corner", "left_side", "top_left_corner"),
)

Section = list[str]


def write_tile_set(atlas: Atlas, picture: str | None = None) -> bytes:
    """The TileSet as a `.tres` file. `picture` is the atlas's path, if it lies elsewhere."""
    head = ['[gd_resource type="TileSet" format=3]']
    return joined([head, *tile_set_sections(atlas, "[resource]", picture)])


def tile_set_sections(atlas: Atlas, heading: str, picture: str | None = None) -> list[Section]:
    """The texture, the source, and under `heading` the TileSet itself."""
    size, half = f"Vector2i({atlas.tile_size}, {atlas.tile_size})", atlas.tile_size / 2
    square = rectangle(-half, -half, half, half)
    return [
        # A path without res:// is relative, so the two files can go in any folder.
        [f'[ext_resource type="Texture2D" path="{picture or atlas.name}" id="1_tiles"]'],
        [
            '[sub_resource type="NavigationPolygon" id="Walkable"]',
            f"vertices = {square}",
            "polygons = [PackedInt32Array(0, 1, 2, 3)]",
            f"outlines = [{square}]",
            "agent_radius = 0.0",
        ],
        ['[sub_resource type="OccluderPolygon2D" id="Opaque"]', f"polygon = {square}"],
        [
            '[sub_resource type="TileSetAtlasSource" id="TileSetAtlasSource_tiles"]',
            f"texture = {TEXTURE}",
            f"texture_region_size = {size}",
            *_tile_lines(atlas, square),
        ],
        [
            heading,
            f"tile_size = {size}",
            "occlusion_layer_0/light_mask = 1",
            # All that stops a walker is on layer 1, and what stops sight is on layer 3 too.
            "physics_layer_0/collision_layer = 5",
            "physics_layer_1/collision_layer = 1",
            "navigation_layer_0/layers = 1",
            "terrain_set_0/mode = 0",  # Match corners and sides
            *_terrain_lines(),
            'custom_data_layer_0/name = "type"',
            "custom_data_layer_0/type = 4",  # String
            'sources/0 = SubResource("TileSetAtlasSource_tiles")',
        ],
    ]


def joined(sections: list[Section]) -> bytes:
    return ("\n\n".join(map("\n".join, sections)) + "\n").encode()


def number_list(*numbers: float) -> str:
    """Numbers between commas, to a tenth, as the middle of an odd tile is at half a pixel."""
    return ", ".join(f"{number:.1f}".removesuffix(".0") for number in numbers)


def rectangle(left: float, top: float, right: float, bottom: float) -> str:
    return f"PackedVector2Array({number_list(left, top, right, top, right, bottom, left, bottom)})"


def _terrain_lines() -> Iterator[str]:
    for number, (name, colour) in enumerate(_TERRAINS.items()):
        yield f'terrain_set_0/terrain_{number}/name = "{name}"'
        yield f"terrain_set_0/terrain_{number}/color = Color({colour}, 1)"


def _tile_lines(atlas: Atlas, square: str) -> Iterator[str]:
    def lines(number: int, values: Mapping[str, object], alternative: int = 0) -> Section:
        tile = f"{number % atlas.columns}:{number // atlas.columns}/{alternative}"
        return [f"{tile} = 0", *(f"{tile}/{name} = {value}" for name, value in values.items())]

    for each in atlas.terrain:
        values: dict[str, object] = {"terrain_set": 0, "terrain": _TERRAIN_OF[each.tile]}
        for peer, is_rock in zip(_PEERS, each.rock, strict=True):
            values[f"terrains_peering_bit/{peer}"] = _WALL if is_rock else _FLOOR
        values |= {"probability": each.chance, "custom_data_0": f'"{each.tile.name.lower()}"'}
        if each.tile is Tile.FLOOR:
            walkable = {"navigation_layer_0/polygon": 'SubResource("Walkable")'}
            yield from lines(each.number, values | walkable)
            yield from lines(each.number, values | {"probability": 0.0}, COVERED)
            continue
        if each.tile is not Tile.VOID:  # No light reaches the void, which lies behind walls.
            values["occlusion_layer_0/polygon"] = 'SubResource("Opaque")'
        yield from lines(each.number, values | {"physics_layer_0/polygon_0/points": square})
    for number, sprite in enumerate(atlas.sprites):
        if sprite.surface:
            values = {"physics_layer_1/polygon_0/points": square} if IS_DEEP[sprite.surface] else {}
            yield from lines(number, values | {"custom_data_0": f'"{sprite.surface.name.lower()}"'})
