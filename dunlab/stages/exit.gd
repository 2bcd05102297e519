const _EXIT_STREAM: int = 2


func _place_exit() -> void:
	var steps: Array = _steps_from(_start_cell)
	# In another room's middle if there is one, or else on any floor.
	var reached: Array = _reached_among(_room_middles, steps)
	if reached.size() == 0:
		reached = _reached_among(range(_cell_count), steps)
	var exit_cell: int = 0
	for cell in reached:
		if steps[cell] > steps[exit_cell]:
			exit_cell = cell
	if exit_mode == ExitChoice.RANDOM and exit_cell != 0:
		_open_stream(_EXIT_STREAM)
		exit_cell = reached[_draw() % reached.size()]
	start = Vector2(_x_of(_start_cell), _y_of(_start_cell))
	exit = Vector2(_x_of(exit_cell), _y_of(exit_cell))


func _reached_among(cells: Array, steps: Array) -> Array:
	var reached: Array = []
	for cell in cells:
		if steps[cell] > 0:
			reached.append(cell)
	return reached
