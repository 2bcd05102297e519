# dunlab: uses core/whole
# What the example teaches: its 3 x 3 windows, how often each occurs, and which may overlap.
# A window is a number with a bit for each tile that is floor, in row order.
const _WINDOWS: int = 512
const _WINDOW_CENTRE: int = 1 << 4
const _WHOLE_WEIGHT: int = 1 << 20

var _window_weights: Array = []
# By side and window: one of 64 bits, which stands for the six tiles that it shares with the next.
var _window_edges: Array = []


# The example's windows in rising order. If `is_walled`, it stands in solid rock.
func _learn_windows(is_walled: bool) -> Array:
	var counts: Array = _count_windows(is_walled)
	var total: int = 0
	for count in counts:
		total += count
	# Each floor tile in a window makes it this many per cent as likely.
	var favour: int = 55 + ((_roll_limit(density) * 90) >> 32)
	var windows: Array = []
	_window_weights = []
	_window_edges = [[], [], [], []]
	for window in range(_WINDOWS):
		var weight: int = 0
		if counts[window] > 0:
			windows.append(window)
			weight = _div(counts[window] * _WHOLE_WEIGHT, total)
			for tile in range(9):
				if window & (1 << tile):
					weight = _div(weight * favour, 100)
		_window_weights.append(_max(weight, 1))
		_window_edges[0].append(1 << (window >> 3))
		_window_edges[1].append(1 << _left_columns(window))
		_window_edges[2].append(1 << (window & 63))
		_window_edges[3].append(1 << _left_columns(window >> 1))
	return windows


func _left_columns(window: int) -> int:
	return (window & 3) | ((window >> 1) & 12) | ((window >> 2) & 48)


# By window. One with a tile that is not drawn is left out, unless such tiles count as rock.
func _count_windows(is_walled: bool) -> Array:
	var rows: Array = []
	var columns: int = 0
	for line in example.strip_edges().split("\n"):
		rows.append(line.strip_edges())
		columns = _max(columns, rows.back().length())
	var counts: Array = []
	for _window in range(_WINDOWS):
		counts.append(0)
	var margin: int = 3 if is_walled else 0
	for top in range(-margin, rows.size() + margin - 2):
		for left in range(-margin, columns + margin - 2):
			var glyphs: String = _patch_of(rows, left, top)
			if is_walled or not "?" in glyphs:
				for view in range(8 if turns else 1):
					counts[_window_of(glyphs, view)] += 1
	return counts


func _patch_of(rows: Array, left: int, top: int) -> String:
	var glyphs: String = ""
	for y in range(top, top + 3):
		var row: String = rows[y] if y >= 0 and y < rows.size() else ""
		for x in range(left, left + 3):
			glyphs += row[x] if x >= 0 and x < row.length() else "?"
	return glyphs


# The three bits of `view` mirror the patch across, down and about its diagonal.
func _window_of(glyphs: String, view: int) -> int:
	var window: int = 0
	for y in range(3):
		for x in range(3):
			var column: int = 2 - x if view & 1 else x
			var row: int = 2 - y if view & 2 else y
			if not glyphs[3 * y + x] in "#~O?":
				window |= 1 << (3 * column + row if view & 4 else 3 * row + column)
	return window
