const _EXIT_STREAM: int = 2


func _place_exit() -> void:
	var steps: Array = _steps_from(_start_cell)
	var exit_cell: int = _farthest(steps)
	if exit_mode == ExitChoice.RANDOM and exit_cell != 0:
		var reached: Array = []
		for cell in range(_cell_count):
			if steps[cell] > 0:
				reached.append(cell)
		_open_stream(_EXIT_STREAM)
		exit_cell = reached[_draw() % reached.size()]
	start = Vector2(_x_of(_start_cell), _y_of(_start_cell))
	exit = Vector2(_x_of(exit_cell), _y_of(exit_cell))
