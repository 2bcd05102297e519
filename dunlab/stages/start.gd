# dunlab: uses core/regions
# The start, in a room's middle or else in the largest region. A tie goes to the first in row order.
func _choose_start() -> void:
	var cells: Array = _room_middles if _room_middles.size() > 0 else _largest(_regions())
	cells.sort()
	var best: int = 0
	for cell in cells:
		if best == 0 or _start_cost(cell) < _start_cost(best):
			best = cell
	_start_cell = best
	if start_mode == StartChoice.FAR:
		var steps: Array = _steps_from(best)
		for cell in cells:
			if steps[cell] > steps[_start_cell]:
				_start_cell = cell


func _start_cost(cell: int) -> int:
	if start_mode != StartChoice.CENTRE:
		return _x_of(cell)
	var across: int = _x_of(cell) - (map_width >> 1)
	var down: int = _y_of(cell) - (map_height >> 1)
	return across * across + down * down
