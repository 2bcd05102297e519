# Locks for the doors that furnishing by tile has placed. A door can be locked if it is the only way
# to what lies behind it. A cell's zone is the last locked door on the way to it, or else the start.
func _lock_doors() -> void:
	var off_route: Array = _distances(_walkable, _route)
	var steps: Array = _new_grid(-1)
	var order: Array = _spread(_walkable, [_start_cell], steps)
	var parents: Array = _new_grid(0)
	var zones: Array = _new_grid(_start_cell)
	var doors: Array = []
	for cell in order:
		parents[cell] = _step_back(steps, cell)
		if _kinds[cell] == _Kind.DOOR and _would_cut(_walkable, _solids, cell):
			doors.append(cell)

	for chosen in range(locks):
		# The door that splits its zone most evenly. The first guards the exit if it can.
		var space: Array = _space_for_keys(order, parents, zones)
		var best: int = 0
		var best_score: int = 0
		for door in doors:
			var before: int = space[zones[door]] - space[door]
			var score: int = _min(before, space[door] + 1)
			if chosen == 0 and off_route[door] == 0:
				score += order.size()
			# With space for every key so far, the doors can be met in any order.
			if before > chosen and score > best_score:
				best = door
				best_score = score
		if best == 0:
			break
		zones[best] = best
		for cell in order:
			if zones[cell] != cell:
				zones[cell] = zones[parents[cell]]

	var opened: Array = [_start_cell]
	for door in doors:
		if zones[door] == door:
			var key: int = _key_cell(order, zones, opened, off_route)
			_kinds[key] = _Kind.KEY
			_lock_at[key] = opened.size()
			_lock_at[door] = opened.size()
			opened.append(door)


# For each cell, the places for a key at it and behind it, within its zone.
func _space_for_keys(order: Array, parents: Array, zones: Array) -> Array:
	var space: Array = _new_grid(0)
	for index in range(order.size() - 1, 0, -1):
		var cell: int = order[index]
		space[cell] += int(_can_hold_key(cell))
		if zones[cell] != cell:
			space[parents[cell]] += space[cell]
	return space


# A key goes into the zone opened last, as far from the main route as it can.
func _key_cell(order: Array, zones: Array, opened: Array, off_route: Array) -> int:
	var best: int = 0
	var best_score: int = 0
	for cell in order:
		var score: int = opened.find(zones[cell]) * order.size() + off_route[cell]
		if score >= best_score and _can_hold_key(cell):
			best = cell
			best_score = score
	return best


# A key may take a torch's tile, so that the torch rate does not move keys.
func _can_hold_key(cell: int) -> bool:
	return _kinds[cell] == _Kind.NONE or _kinds[cell] == _Kind.TORCH
