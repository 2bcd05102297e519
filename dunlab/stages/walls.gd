func _raise_walls() -> void:
	_lay_tiles(Tile.VOID)
	var around: Array = _ring if wall_corners else _sides
	for cell in range(_cell_count):
		if _floor[cell]:
			for step in around:
				if not _floor[cell + step]:
					_tiles[cell + step] = Tile.WALL
