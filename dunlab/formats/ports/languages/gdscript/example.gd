# Attach this to a TileMapLayer in an empty scene, and run the scene.
extends TileMapLayer

const Generator = preload("res://{{file}}")
const COLOURS: Array = [
	Color.TAN, Color.DIM_GRAY, Color.SIENNA,  # floor, wall and obstacle
	Color.SKY_BLUE, Color.STEEL_BLUE, Color.ORANGE_RED,  # shallows, water and lava
	Color.BLACK, Color.OLIVE_DRAB, Color.PERU,  # chasm, grass and bridge
]
const SIDE: int = 16


func _ready() -> void:
	tile_set = plain_tiles()  # Remove this line to paint with a TileSet of your own.
	var level = Generator.new()
{{make}}
	for y in range(level.map_height):
		for x in range(level.map_width):
			var tile: int = level.tile_at(x, y)
			var surface: int = level.surface_at(x, y)
			if tile != Generator.Tile.VOID:
				# The tiles of the TileSet's top row are in the order of COLOURS.
				set_cell(Vector2i(x, y), 0, Vector2i(surface + 2 if surface else tile - 1, 0))
	var fit: Vector2 = get_viewport_rect().size / Vector2(level.map_width, level.map_height)
	scale = Vector2.ONE * minf(fit.x, fit.y) / tile_set.tile_size.x
	print("The player starts at ", level.start)


func plain_tiles() -> TileSet:
	var image := Image.create(SIDE * COLOURS.size(), SIDE, false, Image.FORMAT_RGB8)
	for index in range(COLOURS.size()):
		image.fill_rect(Rect2i(SIDE * index, 0, SIDE, SIDE), COLOURS[index])
	var source := TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(image)
	for index in range(COLOURS.size()):
		source.create_tile(Vector2i(index, 0))
	var tiles := TileSet.new()
	tiles.add_source(source, 0)
	return tiles
