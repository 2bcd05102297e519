# Attach this to a TileMapLayer in an empty scene, and run the scene.
extends TileMapLayer

const Generator = preload("res://{{file}}")
const COLOURS: Array = [
	Color("d2b48c"), Color("696969"), Color("a0522d"),  # floor, wall and obstacle
	Color("87ceeb"), Color("4682b4"), Color("ff4500"),  # shallows, water and lava
	Color("000000"), Color("6b8e23"), Color("cd853f"),  # chasm, grass and bridge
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
				# The TileSet's first tiles are in the order of COLOURS.
				var index: int = surface + 2 if surface else tile - 1
				set_cell(Vector2i(x, y), 0, Vector2i(index, 0))
	var fit: Vector2 = get_viewport_rect().size / Vector2(level.map_width, level.map_height)
	scale = Vector2.ONE * minf(fit.x, fit.y) / tile_set.tile_size.x
	print("The player starts at ", level.start)
