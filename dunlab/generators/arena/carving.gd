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
		if candidate == _centre() or (keep_connected and _would_cut(sets, candidate)):
			continue
		_floor[candidate] = false
		placed += 1
		for step in _ring:
			if not _floor[candidate + step]:
				sets[_find(sets, candidate)] = _find(sets, candidate + step)


func _shuffle(items: Array) -> void:
	for last in range(items.size() - 1, 0, -1):
		var other: int = _draw() % (last + 1)
		var held: int = items[last]
		items[last] = items[other]
		items[other] = held


# A cell's open sides split the solid round it into arcs. If two arcs are one set already, an
# obstacle here would close a ring with floor on both sides of it.
func _would_cut(sets: Array, cell: int) -> bool:
	var arcs: Array = []
	for side in range(0, 8, 2):
		var beside: int = cell + _ring[side + 1]
		if _floor[beside]:
			beside = cell + _ring[(side + 2) % 8]
		if _floor[cell + _ring[side]] and not _floor[beside]:
			var arc: int = _find(sets, beside)
			if arc in arcs:
				return true
			arcs.append(arc)
	return false
