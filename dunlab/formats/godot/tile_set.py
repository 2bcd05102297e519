"""An atlas as a Godot 4 TileSet, with collision and terrains."""

from collections.abc import Iterator

from dunlab.formats.exporting.atlas import Atlas
from dunlab.model.tiles import Tile

TEXTURE = 'ExtResource("1_tiles")'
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
    head = ['[gd_resource type="TileSet" load_steps=3 format=3]']
    return joined([head, *tile_set_sections(atlas, "[resource]", picture)])


def tile_set_sections(atlas: Atlas, heading: str, picture: str | None = None) -> list[Section]:
    """The texture, the source, and under `heading` the TileSet itself."""
    size = f"Vector2i({atlas.tile_size}, {atlas.tile_size})"
    return [
        # A path without res:// is relative, so the two files can go in any folder.
        [f'[ext_resource type="Texture2D" path="{picture or atlas.name}" id="1_tiles"]'],
        [
            '[sub_resource type="TileSetAtlasSource" id="TileSetAtlasSource_tiles"]',
            f"texture = {TEXTURE}",
            f"texture_region_size = {size}",
            *_tile_lines(atlas),
        ],
        [
            heading,
            f"tile_size = {size}",
            "physics_layer_0/collision_layer = 1",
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


def _terrain_lines() -> Iterator[str]:
    for number, (name, colour) in enumerate(_TERRAINS.items()):
        yield f'terrain_set_0/terrain_{number}/name = "{name}"'
        yield f"terrain_set_0/terrain_{number}/color = Color({colour}, 1)"


def _tile_lines(atlas: Atlas) -> Iterator[str]:
    half = atlas.tile_size / 2
    square = number_list(-half, -half, half, -half, half, half, -half, half)
    for each in atlas.terrain:
        tile = f"{each.number % atlas.columns}:{each.number // atlas.columns}/0"
        yield f"{tile} = 0"
        yield f"{tile}/terrain_set = 0"
        yield f"{tile}/terrain = {_TERRAIN_OF[each.tile]}"
        if each.chance != 1:
            yield f"{tile}/probability = {each.chance}"
        if each.tile is not Tile.FLOOR:
            yield f"{tile}/physics_layer_0/polygon_0/points = PackedVector2Array({square})"
        for peer, is_rock in zip(_PEERS, each.rock, strict=True):
            yield f"{tile}/terrains_peering_bit/{peer} = {_WALL if is_rock else _FLOOR}"
        yield f'{tile}/custom_data_0 = "{each.tile.name.lower()}"'
