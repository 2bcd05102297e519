# dunlab: uses stages/furnish/ground
# dunlab: uses stages/furnish/by_tile
# dunlab: uses stages/furnish/by_role
const _FURNITURE_STREAM: int = 3


# Furnish the part of the map that the start can reach.
func _place_furniture() -> void:
	var exit_cell: int = _cell(int(exit.x), int(exit.y))
	_furniture_seed = _derive(_FURNITURE_STREAM)
	_from_start = _steps_from(_start_cell)
	_route = _way_back(_from_start, exit_cell)
	_walkable = _floor.duplicate()
	_piece_rows = _OUR_PIECES.duplicate()
	_area_of = []
	_lock_at = {}
	_kinds = _new_grid(_Kind.NONE)
	_kinds[_start_cell] = _Kind.START
	_kinds[exit_cell] = _Kind.EXIT
	_kinds[0] = _Kind.NONE
	if furnish and exit_cell != 0:
		if furnishing_mode == FurnishingChoice.AREAS:
			_furnish_by_role()
		else:
			_furnish_by_tile()
