# Binary space partition: the map is cut in two, again and again, until each room has a plot.
# A plot is counted in lanes, and keeps the gap at its far sides.
class Plot:
	var at: Array = [0, 0]
	var size: Array = [0, 0]
	var count: int = 0  # of its rooms


# Boxes for as many of the rooms as fit.
func _split_into_plots() -> Array:
	var lanes: Lanes = _order.lanes
	var least: int = _div(_order.smallest + _order.gap + lanes.pitch - 1, lanes.pitch)
	var whole: Plot = Plot.new()
	for axis in range(2):
		whole.size[axis] = _div(_order.size[axis] - 1 - lanes.first[axis] + _order.gap, lanes.pitch)
	whole.count = _min(_order.count, _div(whole.size[0], least) * _div(whole.size[1], least))
	var boxes: Array = []
	var plots: Array = [whole]
	while boxes.size() < whole.count:
		var plot: Plot = plots.pop_front()
		if plot.count > 1:
			plots += _cut_plot(plot, least)
		else:
			var across: Array = _room_in_plot(plot, 0)
			var down: Array = _room_in_plot(plot, 1)
			boxes.append(Box.new(across[0], down[0], across[1], down[1]))
	return boxes


# Its two parts, each with rooms that it has space for.
func _cut_plot(plot: Plot, least: int) -> Array:
	var axis: int = 0 if plot.size[0] * _between(80, 125) >= plot.size[1] * 100 else 1
	if plot.size[axis] < 2 * least:
		axis = 1 - axis
	var length: int = plot.size[axis]
	var ranks: int = _div(plot.size[1 - axis], least)
	var share: int = _max(_div(plot.count * _between(35, 65), 100), 1)
	# A cut off the fair place gives one side larger rooms than the other.
	var fair: int = _div(length * share * 100, plot.count)
	var cut: int = _div(fair + length * _between(-12, 12) + 50, 100)
	cut = _min(_max(cut, least), length - least)
	if (_div(cut, least) + _div(length - cut, least)) * ranks < plot.count:
		cut -= cut % least
	share = _max(share, plot.count - _div(length - cut, least) * ranks)
	share = _min(share, _div(cut, least) * ranks)
	return [
		_part_of_plot(plot, axis, 0, cut, share),
		_part_of_plot(plot, axis, cut, length - cut, plot.count - share),
	]


func _part_of_plot(plot: Plot, axis: int, offset: int, length: int, count: int) -> Plot:
	var part: Plot = Plot.new()
	part.at = plot.at.duplicate()
	part.size = plot.size.duplicate()
	part.at[axis] += offset
	part.size[axis] = length
	part.count = count
	return part


# Where the plot's room starts along one axis, and how long it is.
func _room_in_plot(plot: Plot, axis: int) -> Array:
	var pitch: int = _order.lanes.pitch
	var edge: int = _order.lanes.first[axis] + plot.at[axis] * pitch
	var space: int = plot.size[axis] * pitch - _order.gap
	if _order.gap == 1 and space <= _order.largest:
		return [edge, space]  # wall to wall with its neighbours
	# A narrow plot would otherwise get a sliver of a room.
	var breadth: int = plot.size[1 - axis] * pitch - _order.gap
	var most: int = _min(_min(space, _order.largest), 2 * breadth - 1)
	var length: int = _between(_max((most * 3) >> 2, _order.smallest), most)
	length = _min(_centrable(length, axis), space)
	# As near the middle of the plot as it can be with a lane through its own middle.
	var offset: int = (space - length + pitch - 1) >> 1
	offset -= (offset + ((length - _order.lanes.width) >> 1)) % pitch
	return [edge + _min(_max(offset, 0), space - length), length]
