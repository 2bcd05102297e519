# Scattered rooms: the largest first, most of them in line with one that is already there.
const _THROWS: int = 64
const _MOST_TAKEN: int = 72  # the percentage of the map that rooms and gaps can take at ease
const _WHOLE_SHARE: int = 1024

var _scattered: Array = []  # a Box for each room, or null until it is placed
var _under_room: Array = []  # by tile of the order's map


# Whether every room fits. The higher `squeeze` is, the fewer are large. A picky try also gives up
# on a crowded map, where small rooms would line the edge like beads.
func _scatter_rooms(squeeze: int, is_picky: bool) -> bool:
	if is_picky and _is_crowded(squeeze):
		return false
	_scattered = []
	_scattered.resize(_order.count)
	_under_room = []
	_under_room.resize(_order.size[0] * _order.size[1])
	var misses_left: int = _order.count >> 4 if is_picky else _order.count
	var hosts: int = (_order.count - _order.annexes + 1) >> 1
	var swept: int = 0
	for room in range(_order.count):
		if room == hosts:  # while there is still space beside the large rooms
			_add_annexes(hosts, squeeze)
		if _scattered[room] != null:
			continue
		var box: Box = _throw_room(room, _wanted_size(room, squeeze))
		if box == null:
			misses_left -= 1
		# A room that misses with every throw takes the first place where the smallest will fit.
		while box == null:
			if misses_left < 0 or swept == _order.lanes.crossings[0] * _order.lanes.crossings[1]:
				return false
			box = _smallest_room_at(swept)
			swept += 1
		_claim_box(room, box)
	_centre_rooms()
	return true


func _is_crowded(squeeze: int) -> bool:
	var gap: int = _order.gap
	var needed: int = 0
	for room in range(_order.count):
		var side: int = _usual_side(room, squeeze)
		needed += (side + gap) * (side + (gap if room < _order.count - _order.annexes else 1))
	return 100 * needed > _MOST_TAKEN * (_order.size[0] - 2 + gap) * (_order.size[1] - 2 + gap)


# Sizes fall from the first room to the last, so each map has its great hall and its cells.
func _usual_side(room: int, squeeze: int) -> int:
	var share: int = _WHOLE_SHARE
	for _turn in range(squeeze):
		share = _div(share * (_order.count - room), _order.count)
	if room < _order.count - _order.annexes:  # The very smallest are left to annexes.
		share = _max(share, _div(_WHOLE_SHARE, 3 + (squeeze >> 1)))
	return _order.smallest + _div((_order.largest - _order.smallest) * share, _WHOLE_SHARE)


func _wanted_size(room: int, squeeze: int) -> Array:
	var side: int = _usual_side(room, squeeze)
	var stretch: int = _between(-((side + 2) >> 2), (side + 2) >> 2)
	return [_centrable(side + stretch, 0), _centrable(side - stretch, 1)]


# As its throws miss, a room first asks for less rock around it, and then for less floor.
func _throw_room(room: int, size: Array) -> Box:
	var half: int = _THROWS >> 1
	var least: int = _order.smallest + _div(_order.largest - _order.smallest, 6)
	var even_gap: int = _even_gap()
	for miss in range(_THROWS):
		var gap: int = _max(even_gap - _div((even_gap - _order.gap) * miss, half), _order.gap)
		var shrunk: Array = []
		for axis in range(2):
			var loss: int = _div(_max(size[axis] - least, 0) * _max(miss - half, 0), half)
			shrunk.append(_centrable(size[axis] - loss, axis))
		var box: Box = Box.new(0, 0, shrunk[0], shrunk[1])
		if room > 0 and _between(0, 3) > 0:
			var other: Box = _scattered[_between(0, room - 1)]
			var side: int = _between(0, 3)
			box = _box_beside(other, side, _between(gap, 2 * gap), shrunk)
		else:
			box.x = _between(1, _order.size[0] - 1 - box.width)
			box.y = _between(1, _order.size[1] - 1 - box.height)
		box.x = _on_lane(box.x, box.width, 0)
		box.y = _on_lane(box.y, box.height, 1)
		if _is_box_free(box, gap):
			return box
	return null


# The rock between rooms of middling size that are spread evenly over the map.
func _even_gap() -> int:
	var plots: int = _max(_order.count - (_order.annexes >> 1), 1)
	var plot_side: int = int(sqrt(_div(_order.size[0] * _order.size[1], plots)))
	return _max(plot_side - ((_order.smallest + _order.largest) >> 1), _order.gap)


# Null if that place is taken.
func _smallest_room_at(crossing: int) -> Box:
	var side: int = _order.smallest
	var columns: int = _order.lanes.crossings[0]
	var x: int = _on_lane(1 + (crossing % columns) * _order.lanes.pitch, side, 0)
	var y: int = _on_lane(1 + _div(crossing, columns) * _order.lanes.pitch, side, 1)
	var box: Box = Box.new(x, y, side, side)
	return box if _is_box_free(box, _order.gap) else null


# Wall to wall with the middle of a larger room. Some get a twin on its far side.
func _add_annexes(hosts: int, squeeze: int) -> void:
	var room: int = _order.count - _order.annexes
	for _throw in range((_order.annexes * _THROWS) >> 2):
		if room == _order.count:
			return
		var host: Box = _scattered[_between(0, hosts - 1)]
		var side: int = _between(0, 3)
		var size: Array = _wanted_size(room, squeeze)
		for _twin in range(_min(_between(1, 2), _order.count - room)):
			var box: Box = _box_beside(host, side, 1, size)
			if not _suits_annexe(box, side):
				break
			_claim_box(room, box)
			room += 1
			side ^= 2


# It is on the map, and the usual gap away from all rooms but its host.
func _suits_annexe(box: Box, side: int) -> bool:
	if box.x < 1 or box.x + box.width >= _order.size[0]:
		return false
	if box.y < 1 or box.y + box.height >= _order.size[1]:
		return false
	# Trimmed on the host's side, the search for other rooms stops just short of the host.
	var trim: int = _order.gap - 1
	var trimmed: Box = Box.new(box.x, box.y, box.width, box.height)
	if side == Way.WEST or side == Way.EAST:
		trimmed.x += trim if side == Way.EAST else 0
		trimmed.width -= trim
	else:
		trimmed.y += trim if side == Way.SOUTH else 0
		trimmed.height -= trim
	return _is_box_free(trimmed, _order.gap)


# On one side of another box, middle to middle.
func _box_beside(other: Box, side: int, away: int, size: Array) -> Box:
	var x: int = other.x + _div(other.width - size[0] + 1, 2)
	var y: int = other.y + _div(other.height - size[1] + 1, 2)
	if side == Way.SOUTH:
		y = other.y + other.height + away
	elif side == Way.WEST:
		x = other.x - away - size[0]
	elif side == Way.NORTH:
		y = other.y - away - size[1]
	else:
		x = other.x + other.width + away
	return Box.new(x, y, size[0], size[1])


# Move a room on to the map, and then a little, so that a lane runs through its middle.
func _on_lane(wanted: int, length: int, axis: int) -> int:
	var lanes: Lanes = _order.lanes
	var latest: int = _order.size[axis] - 1 - length
	var at: int = _min(_max(wanted, 1), latest)
	at -= (at + ((length - lanes.width) >> 1) + lanes.pitch - lanes.first[axis]) % lanes.pitch
	return at if at >= 1 else _min(at + lanes.pitch, latest)


# No room can lie between tiles that are only its least side apart, so just those are read.
func _is_box_free(box: Box, gap: int) -> bool:
	var step: int = _order.smallest
	var right: int = _min(box.x + box.width + gap, _order.size[0]) - 1
	var bottom: int = _min(box.y + box.height + gap, _order.size[1]) - 1
	for y in range(_max(box.y - gap, 0), bottom + step, step):
		for x in range(_max(box.x - gap, 0), right + step, step):
			if _under_room[_min(y, bottom) * _order.size[0] + _min(x, right)]:
				return false
	return true


func _claim_box(room: int, box: Box) -> void:
	_scattered[room] = box
	for y in range(box.y, box.y + box.height):
		for x in range(box.x, box.x + box.width):
			_under_room[y * _order.size[0] + x] = true


# Move all the rooms by whole lanes, so that opposite margins of the map are alike.
func _centre_rooms() -> void:
	var left: int = _order.size[0]
	var top: int = _order.size[1]
	var right: int = 0
	var bottom: int = 0
	for box in _scattered:
		left = _min(left, box.x)
		top = _min(top, box.y)
		right = _max(right, box.x + box.width)
		bottom = _max(bottom, box.y + box.height)
	var pitch: int = _order.lanes.pitch
	for box in _scattered:
		box.x += int((_order.size[0] - right - left) / (2.0 * pitch)) * pitch
		box.y += int((_order.size[1] - bottom - top) / (2.0 * pitch)) * pitch
