# dunlab: uses core/connectivity
# dunlab: uses core/walks
const _LARGEST_PILLAR: int = 6  # tiles
const _NARROWEST_CHAMBER: int = 3
const _WIDEST_PASSAGE: int = 3
const _LONGEST_NARROW_CHAMBER: int = 5  # times its width, if it is no wider than a passage may be
const _DEEPEST_NOOK: int = 3


# The rooms of a floor that comes with none: each cell's number, from 1, or 0.
# Slide a square about the floor. Where a large one fits, but cannot get to the next such place
# without shrinking by a third, there is a chamber. A square is named by its south-east cell.
func _find_chambers() -> Array:
	var squares: Array = _largest_squares(_without_pillars())
	var chambers: Array = _cover_squares(_hearts(squares), squares)
	var too_wide: Array = []
	for side in squares:
		too_wide.append(int(side > _WIDEST_PASSAGE))
	_grow_chambers(chambers, _cover_squares(too_wide, squares))
	for cell in range(_cell_count):
		if not _floor[cell]:
			chambers[cell] = 0
	_grow_chambers(chambers, _fringes(chambers))
	_grow_chambers(chambers, _nooks(chambers))
	return chambers


# The floor, and every small island that stands in the open: pillars do not divide a hall.
func _without_pillars() -> Array:
	var islands: Array = _solid_sets(_floor)
	var sizes: Array = _new_grid(0)
	var openness: Array = _new_grid(0)  # an island's open sides, less those in a passage
	for cell in range(_cell_count):
		if not _floor[cell]:
			islands[cell] = _find(islands, cell)
			sizes[islands[cell]] += 1
	for cell in range(_cell_count):
		if _floor[cell]:
			for step in _sides:
				if not _floor[cell + step] and islands[cell + step] != 0:
					openness[islands[cell + step]] += 1 if _is_in_the_open(cell) else -1
	var clear: Array = _floor.duplicate()
	for cell in range(_cell_count):
		var island: int = islands[cell]
		var least: int = -2 if sizes[island] == 1 else 0  # One of a close row has one open side.
		if sizes[island] <= _LARGEST_PILLAR and openness[island] >= least:
			clear[cell] = true
	return clear


func _is_in_the_open(cell: int) -> bool:
	for across in [-1, 1]:
		for down in [-_stride, _stride]:
			if _floor[cell + across] and _floor[cell + down] and _floor[cell + across + down]:
				return true
	return false


# The side of the largest square that has its corner at each cell.
func _largest_squares(clear: Array) -> Array:
	var squares: Array = _new_grid(0)
	for cell in range(_cell_count):
		if clear[cell]:
			var north: int = cell - _stride
			squares[cell] = 1 + _min(squares[cell - 1], _min(squares[north], squares[north - 1]))
	return squares


# The chamber of each square that is too large to leave it.
func _hearts(squares: Array) -> Array:
	var order: Array = _largest_first(squares)
	var necks: Array = _necks(squares, order)
	var hearts: Array = _new_grid(0)
	for peak in order:
		var side: int = squares[peak]
		if necks[peak] == 0 or side < _NARROWEST_CHAMBER:
			continue
		var least: int = _max(_max(necks[peak], side >> 1) + 1, _NARROWEST_CHAMBER)
		var heart: Array = [peak]
		var head: int = 0
		hearts[peak] = peak
		while head < heart.size():
			for step in _ring:
				var beside: int = heart[head] + step
				if squares[beside] >= least and hearts[beside] == 0:
					hearts[beside] = peak
					heart.append(beside)
			head += 1
		var most: int = (side - least + 1) * (_LONGEST_NARROW_CHAMBER * side - least + 1)
		var is_a_swelling: bool = necks[peak] == side - 1 and heart.size() == 1
		if side <= _WIDEST_PASSAGE and (heart.size() > most or is_a_swelling):
			for cell in heart:
				hearts[cell] = 0
	return hearts


# The squares wider than 1, in row order among equals.
func _largest_first(squares: Array) -> Array:
	var by_side: Array = []
	for cell in range(_cell_count):
		while by_side.size() <= squares[cell]:
			by_side.append([])
		by_side[squares[cell]].append(cell)
	var order: Array = []
	for side in range(by_side.size() - 1, 1, -1):
		order += by_side[side]
	return order


# At each chamber's largest square, the side of the largest that can leave it. 0 elsewhere.
# Squares are added from the largest down, in sets that can slide into one another. The root of a
# set is its largest square. When two sets meet, the lesser is a chamber or a mere bulge.
func _necks(squares: Array, order: Array) -> Array:
	var sets: Array = _new_grid(0)
	var necks: Array = _new_grid(0)
	var around: Array = _ring.duplicate()
	around.sort()
	for cell in order:
		var side: int = squares[cell]
		sets[cell] = cell
		for step in around:
			if sets[cell + step] == 0:
				continue
			var theirs: int = _find(sets, cell + step)
			var ours: int = _find(sets, cell)
			var greater: int = ours if squares[ours] > squares[theirs] else theirs
			var lesser: int = ours + theirs - greater
			var widest: int = squares[lesser]
			var is_narrow: bool = 2 * widest >= 3 * side or side <= _WIDEST_PASSAGE
			if greater != lesser and widest > side and is_narrow:
				necks[greater] = _max(necks[greater], side)
				necks[lesser] = _max(necks[lesser], side)
			sets[lesser] = greater
	for cell in order:
		if sets[cell] == cell and necks[cell] == 0:
			necks[cell] = 1
	return necks


# Spread each number in `corners` over its square.
func _cover_squares(corners: Array, squares: Array) -> Array:
	var covered: Array = corners.duplicate()
	var left: Array = _new_grid(0)
	var onward: Array = [1, _stride, _stride + 1]
	for cell in range(_cell_count - _stride - 2, _stride, -1):
		left[cell] = squares[cell] if corners[cell] else 0
		for step in onward:
			if left[cell + step] - 1 > left[cell]:
				covered[cell] = covered[cell + step]
				left[cell] = left[cell + step] - 1
	return covered


# Give each `allowed` cell to the nearest chamber that can get there over such cells.
func _grow_chambers(chambers: Array, allowed: Array) -> void:
	var queue: Array = _cells_with(chambers)
	var head: int = 0
	while head < queue.size():
		var cell: int = queue[head]
		head += 1
		for step in _sides:
			if allowed[cell + step] and chambers[cell + step] == 0:
				chambers[cell + step] = chambers[cell]
				queue.append(cell + step)


# The floor between a chamber and its wall, up to two deep, which squares are too blunt to reach.
func _fringes(chambers: Array) -> Array:
	var fringes: Array = _new_grid(false)
	for cell in _cells_with(_floor_outside(chambers)):
		for step in _sides:
			var across: int = _stride if step in [-1, 1] else 1
			if chambers[cell - step] and (_floor[cell - across] or _floor[cell + across]):
				if not _floor[cell + step]:
					fringes[cell] = true
				elif not _floor[cell + 2 * step]:
					fringes[cell] = true
					fringes[cell + step] = true
	return fringes


# Shallow leftovers that lead nowhere: off one chamber, or beside the seam between two.
func _nooks(chambers: Array) -> Array:
	var leftover: Array = _floor_outside(chambers)
	var depths: Array = _distances(leftover, _cells_with(chambers))
	var seen: Array = _new_grid(-1)
	var nooks: Array = _new_grid(false)
	for first in _cells_with(leftover):
		if seen[first] >= 0:
			continue
		var patch: Array = _spread(leftover, [first], seen)
		var touched: Dictionary = {}
		var is_shallow: bool = true
		var is_at_seam: bool = false
		for cell in patch:
			is_shallow = is_shallow and depths[cell] > 0 and depths[cell] <= _DEEPEST_NOOK
			for step in _sides:
				if chambers[cell + step]:
					touched[chambers[cell + step]] = true
					is_at_seam = is_at_seam or _touches_another(chambers, cell + step)
		for cell in patch:
			nooks[cell] = is_shallow and (is_at_seam or touched.size() == 1)
	return nooks


func _touches_another(chambers: Array, cell: int) -> bool:
	for step in _sides:
		if chambers[cell + step] != 0 and chambers[cell + step] != chambers[cell]:
			return true
	return false


func _floor_outside(numbers: Array) -> Array:
	var outside: Array = []
	for cell in range(_cell_count):
		outside.append(_floor[cell] and numbers[cell] == 0)
	return outside


# The cells at which a grid is neither 0 nor false, in row order.
func _cells_with(grid: Array) -> Array:
	var cells: Array = []
	for cell in range(_cell_count):
		if grid[cell]:
			cells.append(cell)
	return cells
