# Godot 3 types min() and max() as floats, and both versions warn of `/` between whole numbers.
func _min(one: int, other: int) -> int:
	return one if one < other else other


func _max(one: int, other: int) -> int:
	return one if one > other else other


# Rounded down. The divisor is above 0.
func _div(dividend: int, divisor: int) -> int:
	# warning-ignore:integer_division
	var whole: int = dividend / divisor
	return whole - 1 if whole * divisor > dividend else whole
