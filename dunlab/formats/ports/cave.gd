const _MOST_TRIES: int = 50
const _RETRY_STREAM: int = 100


# The cave: noise, then loops in which lonely floor dies and sheltered rock opens.
func _build(number: int) -> void:
	var regions: Array = []
	for thrown_away in range(_MOST_TRIES):
		_open_stream(number, _RETRY_STREAM + thrown_away if thrown_away > 0 else 0)
		_scatter_noise()
		for _loop in range(loops):
			_smooth()
		regions = _regions()
		if connect_mode != ConnectChoice.REJECT or regions.size() == 1:
			break
	_layout = _floor.duplicate()
	if connect_mode != ConnectChoice.NONE and regions.size() > 1:
		_dig_tunnels(_fill_pockets(regions))
	_raise_walls(wall_corners)
	_place_ends(_choose_start(), number)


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


# The cells of each separate piece of floor, in the row order of their first cells.
func _regions() -> Array:
	var regions: Array = []
	var steps: Array = _new_grid(-1)
	for cell in range(_cell_count):
		if _floor[cell] and steps[cell] < 0:
			regions.append(_flood(cell, steps))
	return regions


# The first of the largest regions, or no cells if there is no floor.
func _largest(regions: Array) -> Array:
	var largest: Array = []
	for region in regions:
		if region.size() > largest.size():
			largest = region
	return largest


# Fill in the regions that are not to be joined, and return the others.
func _fill_pockets(regions: Array) -> Array:
	var kept: Array = []
	var largest: Array = _largest(regions)
	var smallest: int = _cell_count if connect_mode == ConnectChoice.LARGEST else min_region
	for region in regions:
		if region[0] == largest[0] or region.size() >= smallest:
			kept.append(region)
		else:
			for cell in region:
				_floor[cell] = false
	return kept


# Grow all regions into the rock at one pace, and dig where two that are apart first meet.
func _dig_tunnels(regions: Array) -> void:
	var owners: Array = _new_grid(-1)
	var came_from: Array = _new_grid(0)
	var sets: Array = []
	for index in range(regions.size()):
		sets.append(index)
		for member in regions[index]:
			owners[member] = index
	var queue: Array = []
	for source in range(_cell_count):
		if _floor[source]:
			queue.append(source)

	var apart: int = regions.size()
	var head: int = 0
	while apart > 1:
		var cell: int = queue[head]
		head += 1
		for step in _sides:
			var beside: int = cell + step
			if owners[beside] < 0:
				if _is_inside(_x_of(beside), _y_of(beside), 1):
					owners[beside] = owners[cell]
					came_from[beside] = cell
					queue.append(beside)
			elif _find(sets, owners[cell]) != _find(sets, owners[beside]):
				sets[_find(sets, owners[cell])] = _find(sets, owners[beside])
				apart -= 1
				_dig_back(cell, came_from)
				_dig_back(beside, came_from)


func _dig_back(end: int, came_from: Array) -> void:
	var cell: int = end
	while not _floor[cell]:
		_floor[cell] = true
		cell = came_from[cell]


# In the largest region. A tie goes to the first cell in row order.
func _choose_start() -> int:
	var cells: Array = _largest(_regions())
	cells.sort()
	var best: int = 0
	for cell in cells:
		if best == 0 or _start_cost(cell) < _start_cost(best):
			best = cell
	var far_end: int = _farthest(_steps_from(best)) if start_mode == StartChoice.FAR else 0
	return far_end if far_end != 0 else best


func _start_cost(cell: int) -> int:
	if start_mode != StartChoice.CENTRE:
		return _x_of(cell)
	var across: int = _x_of(cell) - (map_width >> 1)
	var down: int = _y_of(cell) - (map_height >> 1)
	return across * across + down * down
