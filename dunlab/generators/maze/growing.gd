# The growing tree: reach every stop by just one way. A room counts as one place.
func _grow_maze() -> void:
	var reached: Dictionary = {0: true}  # by index
	var trail: Array = []  # reached stops that may still have rock beside them
	if _doorways_of.size() > 1:
		_arrive_at(_doorways_of[1], reached, trail)
	elif _stops.size() > 1:
		_arrive_at([_stops[_between(1, _stops.size() - 1)]], reached, trail)
	while trail.size() > 0:
		var stop: Stop = trail.back()
		var choices: Array = []
		for side in range(4):
			if not reached.has(stop.beside[side]):
				choices.append(side)
		if choices.size() == 0:
			trail.pop_back()
			continue
		var way: int = stop.heading
		var must_turn: bool = not choices.has(way)
		choices.erase(way)
		if must_turn or (choices.size() > 0 and _chance(twist)):
			way = _pick_way(choices)
		_open_way(stop, way)
		var onto: Stop = _next_stop(stop, way)
		onto.heading = way
		_arrive_at(_doorways_of[onto.room] if onto.room > 0 else [onto], reached, trail)
		if _chance(branching):
			_swap_with_last(trail, _between(0, trail.size() - 1))


# Add these stops to the trail in a random order.
func _arrive_at(stops: Array, reached: Dictionary, trail: Array) -> void:
	var first: int = trail.size()
	for stop in stops:
		reached[stop.index] = true
		trail.append(stop)
		if trail.size() > first + 1:
			_swap_with_last(trail, _between(first, trail.size() - 1))


func _swap_with_last(trail: Array, index: int) -> void:
	var held: Stop = trail[index]
	trail[index] = trail[-1]
	trail[-1] = held


func _pick_way(ways: Array) -> int:
	return ways[_between(0, ways.size() - 1)]


# Give dead ends, and rooms with one door, a second way out.
func _braid_maze() -> void:
	for stop in _stops:
		if _ends_blindly(stop) and _chance(braid):
			_knock_through(stop)
	for doorways in _doorways_of:
		var doors: int = 0
		var spares: int = 0
		var spare: Stop = null
		for doorway in doorways:
			if doorway.opened != 0:
				doors += 1
			elif doorway.beside[doorway.facing] > 0:
				if _between(0, spares) == 0:
					spare = doorway
				spares += 1
		if doors == 1 and _chance(braid) and spare != null:
			_open_way(spare, spare.facing)


func _ends_blindly(stop: Stop) -> bool:
	return stop.room == 0 and stop.opened in [1, 2, 4, 8]


# Joining two dead ends mends both, and a room is broken into only as a last resort.
func _knock_through(stop: Stop) -> void:
	var to_dead_ends: Array = []
	var to_passages: Array = []
	var to_rooms: Array = []
	for way in range(4):
		var other: Stop = _next_stop(stop, way)
		if other.index == 0 or stop.opened == 1 << way:
			continue
		if _ends_blindly(other):
			to_dead_ends.append(way)
		elif other.room == 0:
			to_passages.append(way)
		else:
			to_rooms.append(way)
	for ways in [to_dead_ends, to_passages, to_rooms]:
		if ways.size() > 0:
			_open_way(stop, _pick_way(ways))
			return
