func _raise_obstacles() -> void:
	_lay_tiles(Tile.OBSTACLE)
