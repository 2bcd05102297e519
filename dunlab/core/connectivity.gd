# Sets of the solid cells that touch, by a side or a corner. The outside is set 0.
func _solid_sets(passable: Array) -> Array:
	var sets: Array = _new_grid(0)
	for cell in range(_stride + 1, _cell_count):
		var north: int = cell - _stride
		sets[cell] = cell
		if passable[cell]:
			continue
		if not passable[north]:
			sets[cell] = sets[north]  # It touches the other three already.
			continue
		for earlier in [cell - 1, north - 1, north + 1]:
			if not passable[earlier]:
				_unite(sets, cell, earlier)
	return sets


# A cell's open sides split the solid round it into arcs. If two arcs are one set already, filling
# the cell would close a ring with floor on both sides of it.
func _would_cut(passable: Array, sets: Array, cell: int) -> bool:
	var arcs: Array = []
	for side in range(0, 8, 2):
		var beside: int = cell + _ring[side + 1]
		if passable[beside]:
			beside = cell + _ring[(side + 2) % 8]
		if passable[cell + _ring[side]] and not passable[beside]:
			var arc: int = _find(sets, beside)
			if arc in arcs:
				return true
			arcs.append(arc)
	return false


func _make_solid(passable: Array, sets: Array, cell: int) -> void:
	passable[cell] = false
	for step in _ring:
		if not passable[cell + step]:
			_unite(sets, cell, cell + step)


# Merge two members' sets. The lower root stands for both.
func _unite(sets: Array, one: int, other: int) -> void:
	var root: int = _find(sets, one)
	var other_root: int = _find(sets, other)
	if root < other_root:
		sets[other_root] = root
	else:
		sets[root] = other_root
