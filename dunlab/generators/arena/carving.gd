# dunlab: uses core/connectivity
# The arena: obstacles in shuffled places, none of which may cut floor off.
func _carve(stream: int = 0) -> void:
	_open_stream(stream)
	_scatter()
	_layout = _floor


func _scatter() -> void:
	var cells: Array = []
	var sets: Array = _new_grid(0)  # Solid cells that touch are one set. The outside is set 0.
	_floor = _new_grid(false)
	for x in range(map_width):
		for y in range(map_height):
			var cell: int = _cell(x, y)
			cells.append(cell)
			sets[cell] = cell
			_floor[cell] = true
	_shuffle(cells)

	var wanted: int = int(map_width * map_height * density)
	var placed: int = 0
	for index in range(cells.size() if top_up else wanted):
		if placed == wanted:
			break
		var candidate: int = cells[index]
		if candidate == _centre() or (keep_connected and _would_cut(_floor, sets, candidate)):
			continue
		_make_solid(_floor, sets, candidate)
		placed += 1


func _shuffle(items: Array) -> void:
	for last in range(items.size() - 1, 0, -1):
		var other: int = _draw() % (last + 1)
		var held: int = items[last]
		items[last] = items[other]
		items[other] = held
