const _SIZE_STREAM: int = 1


func _pick_size() -> void:
	map_width = width
	map_height = height
	if random_size:
		_open_stream(_SIZE_STREAM)
		map_width = _draw_side(min_width, width)
		map_height = _draw_side(min_height, height)
	_stride = map_width + 2
	_cell_count = _stride * (map_height + 2)
	_sides = [_stride, -1, -_stride, 1]
	_ring = [-_stride, 1 - _stride, 1, _stride + 1, _stride, _stride - 1, -1, -_stride - 1]


func _draw_side(least: int, most: int) -> int:
	var low: int = least if least < most else most
	return low + _draw() % (most - low + 1)
