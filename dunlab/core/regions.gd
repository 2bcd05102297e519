# The cells of each separate piece of floor, in the row order of their first cells.
func _regions() -> Array:
	var regions: Array = []
	var steps: Array = _new_grid(-1)
	for cell in range(_cell_count):
		if _floor[cell] and steps[cell] < 0:
			regions.append(_spread(_floor, [cell], steps))
	return regions


# The first of the largest regions, or no cells if there is no floor.
func _largest(regions: Array) -> Array:
	var largest: Array = []
	for region in regions:
		if region.size() > largest.size():
			largest = region
	return largest
