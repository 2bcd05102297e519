# Start the stream from a seed that was itself drawn.
func _open_dice(dice_seed: int) -> void:
	_state = (_INCREMENT + dice_seed) * _MULTIPLIER + _INCREMENT


# Both ends are included.
func _between(low: int, high: int) -> int:
	return low + ((_draw() * (high - low + 1)) >> 32)
