# Godot 3 types min() and max() as floats, and both versions warn of `/` between whole numbers.
func _min(one: int, other: int) -> int:
	return one if one < other else other


func _max(one: int, other: int) -> int:
	return one if one > other else other


# Rounded down.
func _div(dividend: int, divisor: int) -> int:
	return int(floor(float(dividend) / divisor))
