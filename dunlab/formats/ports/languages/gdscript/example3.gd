# Attach this to a TileMap in an empty scene, and run the scene.
extends TileMap

const Generator = preload("res://{{file}}")
const COLOURS: Array = [
	Color.tan, Color.dimgray, Color.sienna,  # floor, wall and obstacle
	Color.skyblue, Color.steelblue, Color.orangered,  # shallows, water and lava
	Color.black, Color.olivedrab, Color.peru,  # chasm, grass and bridge
]


func _ready() -> void:
	tile_set = plain_tiles()  # Remove this line to paint with a TileSet of your own.
	var level = Generator.new()
{{make}}
	for y in range(level.map_height):
		for x in range(level.map_width):
			var tile: int = level.tile_at(x, y)
			var surface: int = level.surface_at(x, y)
			if tile != Generator.Tile.VOID:
				# The TileSet's tiles are in the order of COLOURS.
				set_cell(x, y, surface + 2 if surface else tile - 1)
	var fit: Vector2 = get_viewport_rect().size / Vector2(level.map_width, level.map_height)
	scale = Vector2.ONE * min(fit.x, fit.y) / cell_size.x
	print("The player starts at ", level.start)


func plain_tiles() -> TileSet:
	var tiles := TileSet.new()
	for index in range(COLOURS.size()):
		var image := Image.new()
		image.create(int(cell_size.x), int(cell_size.y), false, Image.FORMAT_RGB8)
		image.fill(COLOURS[index])
		var texture := ImageTexture.new()
		texture.create_from_image(image)
		tiles.create_tile(index)
		tiles.tile_set_texture(index, texture)
	return tiles
