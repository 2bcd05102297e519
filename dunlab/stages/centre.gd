func _start_at_centre() -> void:
	_start_cell = _centre()
