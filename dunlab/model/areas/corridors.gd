# dunlab: uses model/areas/chambers
const _SHORTEST_BRANCH: int = 3  # A shorter one is part of the corridor that it leaves.


# The floor between the rooms, cut where the way forks: a number above 0 for each corridor's cells.
# A wave is sent down each network of passages. However wide a passage is, the wave fills it with
# one front, and at a fork the front parts in two.
func _find_corridors(room_of: Array) -> Array:
	var passages: Array = _floor_outside(room_of)
	var steps: Array = _new_grid(-1)
	var order: Array = []
	for first in _cells_with(passages):
		if steps[first] < 0:
			for reached in _spread(passages, [first], steps):
				order.append(reached)
	var fronts: Array = _wave_fronts(steps, order)

	# These are kept at the cell that stands for each front.
	var parents: Array = _new_grid(0)
	var lengths: Array = _new_grid(1)  # how far the way goes on
	var branches: Array = _new_grid(0)
	for cell in order:
		if steps[cell] > 0 and parents[fronts[cell]] == 0:
			parents[fronts[cell]] = fronts[_step_back(steps, cell)]
	for index in range(order.size() - 1, -1, -1):
		var here: int = order[index]
		for step in _sides:
			if steps[here + step] == steps[here] + 1:
				var onward: int = lengths[fronts[here + step]] + 1
				lengths[fronts[here]] = _max(lengths[fronts[here]], onward)
	for cell in order:
		if fronts[cell] == cell and lengths[cell] >= _SHORTEST_BRANCH:
			branches[parents[cell]] += 1

	var corridor_of: Array = _new_grid(0)
	for cell in order:
		var front: int = fronts[cell]
		# A wave may set out from a niche or the middle of a passage, which is no fork.
		var forks: bool = branches[parents[front]] > (2 if steps[cell] < _SHORTEST_BRANCH else 1)
		# A front that forks at once would be a corridor of tiles that touch only at corners.
		var goes_on: bool = lengths[front] >= _SHORTEST_BRANCH and branches[front] < 2
		var begins: bool = steps[cell] == 0 or (forks and goes_on)
		corridor_of[cell] = front if begins else corridor_of[_step_back(steps, cell)]
	_join_at_mouths(corridor_of, room_of, order)
	return corridor_of


# For each cell, the first cell of its front. A front is linked corner to corner over open floor.
func _wave_fronts(steps: Array, order: Array) -> Array:
	var fronts: Array = range(_cell_count)
	for cell in order:
		for side in [-1, 1]:
			var is_open: bool = steps[cell + side] >= 0 and steps[cell + _stride] >= 0
			if is_open and steps[cell + _stride + side] == steps[cell]:
				_unite(fronts, cell, cell + _stride + side)
	for cell in order:
		fronts[cell] = _find(fronts, cell)
	return fronts


# Make one corridor of two that enter a room side by side, which would look like a loop.
func _join_at_mouths(corridor_of: Array, room_of: Array, order: Array) -> void:
	for cell in order:
		for along in [1, _stride]:
			if corridor_of[cell + along] == 0:
				continue
			var across: int = _stride + 1 - along
			for side in [cell - across, cell + across]:
				var is_open: bool = _floor[side] and _floor[side + along]
				if is_open and room_of[side] + room_of[side + along] > 0:
					_unite(corridor_of, cell, cell + along)
	for cell in order:
		corridor_of[cell] = _find(corridor_of, cell)
