# dunlab: uses core/whole
# For each room, the cell nearest its centre of mass. In row order.
func _find_room_middles(count: int) -> Array:
	var cells_by_room: Array = []
	for _room in range(count):
		cells_by_room.append([])
	for cell in range(_cell_count):
		if _rooms[cell] > 0:
			cells_by_room[_rooms[cell] - 1].append(cell)
	var middles: Array = []
	for cells in cells_by_room:
		middles.append(_middle_of_room(cells))
	middles.sort()
	return middles


# Measured in quarter tiles.
func _middle_of_room(cells: Array) -> int:
	var sum_x: int = 0
	var sum_y: int = 0
	for cell in cells:
		sum_x += _x_of(cell)
		sum_y += _y_of(cell)
	var middle: int = 0
	var nearest: int = _LOW_63
	for cell in cells:
		var across: int = 4 * _x_of(cell) - _div(4 * sum_x, cells.size())
		var down: int = 4 * _y_of(cell) - _div(4 * sum_y, cells.size())
		if across * across + down * down < nearest:
			nearest = across * across + down * down
			middle = cell
	return middle
