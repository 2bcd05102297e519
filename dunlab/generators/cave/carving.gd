# The cave: noise, then loops in which lonely floor dies and sheltered rock opens.
func _carve(stream: int = 0) -> void:
	_open_stream(stream)
	_scatter_noise()
	for _loop in range(loops):
		_smooth()
	_layout = _floor


func _scatter_noise() -> void:
	_floor = _new_grid(false)
	for x in range(map_width):
		for y in range(map_height):
			_floor[_cell(x, y)] = _chance(density) and _is_inside(x, y, 2)


func _smooth() -> void:
	var after: Array = _new_grid(false)
	for x in range(1, map_width - 1):
		for y in range(1, map_height - 1):
			var cell: int = _cell(x, y)
			var neighbours: int = 0
			for step in _ring:
				if _floor[cell + step]:
					neighbours += 1
			if not _floor[cell]:
				after[cell] = neighbours >= birth
			elif neighbours > kill and neighbours <= overpop:
				after[cell] = true
			elif update_mode == UpdateChoice.SWEEP:
				_floor[cell] = false  # The cells still to come see this death at once.
	_floor = after
