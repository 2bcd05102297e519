extends TileMap

const Generator = preload("res://dunlab_map.gd")


func _ready() -> void:
	var level = Generator.new()
	level.generate()  # or level.generate(randi()), or level.generate("goblin")
	for y in range(level.map_height):
		for x in range(level.map_width):
			var tile: int = level.tile_at(x, y)
			if tile != Generator.Tile.VOID:
				# Your tiles, in order: floor, wall, obstacle.
				set_cell(x, y, tile - 1)
	print("The player starts at ", level.start)
