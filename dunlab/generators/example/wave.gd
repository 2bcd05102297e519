# The windows still possible round each tile, and how narrowing one tile narrows the others.
# A set of options never changes, so cells share it, and it remembers what it was narrowed to.
class Options:
	var windows: Array = []
	var edges: Array = [0, 0, 0, 0]  # by side: the edges of all its windows
	var narrowed: Array = [{}, {}, {}, {}]  # by side, and by the edges that were left


var _wave: Array = []  # Options by cell
var _is_bound: Array = []  # A cell that is not bound neither obeys its neighbours nor limits them.
var _wave_before: Dictionary = {}  # what each cell had that has changed since the last choice
var _wave_queue: Array = []  # cells whose neighbours have yet to hear of a change
var _is_queued: Array = []


func _options_of(windows: Array) -> Options:
	var options: Options = Options.new()
	options.windows = windows
	for side in range(4):
		var edge_of: Array = _window_edges[side]
		var edges: int = 0
		for window in windows:
			edges |= edge_of[window]
		options.edges[side] = edges
	return options


# Those that have one of these edges on that side.
func _options_with(options: Options, side: int, edges: int) -> Options:
	if not options.narrowed[side].has(edges):
		var edge_of: Array = _window_edges[side]
		var kept: Array = []
		for window in options.windows:
			if edge_of[window] & edges:
				kept.append(window)
		options.narrowed[side][edges] = _options_of(kept)
	return options.narrowed[side][edges]


# Call _settle_wave() after.
func _set_options(cell: int, options: Options) -> void:
	if not _wave_before.has(cell):
		_wave_before[cell] = _wave[cell]
	_wave[cell] = options
	if not _is_queued[cell]:
		_is_queued[cell] = true
		_wave_queue.append(cell)


# Drop each option that a neighbour rules out. If a cell is left with none, take all back.
func _settle_wave() -> bool:
	var is_sound: bool = true
	var head: int = 0
	while head < _wave_queue.size():
		var cell: int = _wave_queue[head]
		head += 1
		_is_queued[cell] = false
		var options: Options = _wave[cell]
		is_sound = is_sound and options.windows.size() > 0
		if not is_sound:
			continue
		for side in range(4):
			var near: int = cell + _sides[side]
			var offered: int = _wave[near].edges[side ^ 2]
			var shared: int = offered & options.edges[side]
			if shared != offered and _is_bound[near]:
				_set_options(near, _options_with(_wave[near], side ^ 2, shared))
	_wave_queue.clear()
	if not is_sound:
		for changed in _wave_before:
			_wave[changed] = _wave_before[changed]
		_wave_before.clear()
	return is_sound
