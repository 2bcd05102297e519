# dunlab: uses core/regions
# The start, in the largest region. A tie goes to the first cell in row order.
func _choose_start() -> void:
	var cells: Array = _largest(_regions())
	cells.sort()
	var best: int = 0
	for cell in cells:
		if best == 0 or _start_cost(cell) < _start_cost(best):
			best = cell
	var far_end: int = _farthest(_steps_from(best)) if start_mode == StartChoice.FAR else 0
	_start_cell = far_end if far_end != 0 else best


func _start_cost(cell: int) -> int:
	if start_mode != StartChoice.CENTRE:
		return _x_of(cell)
	var across: int = _x_of(cell) - (map_width >> 1)
	var down: int = _y_of(cell) - (map_height >> 1)
	return across * across + down * down
