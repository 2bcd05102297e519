# dunlab: uses generators/rooms/reach
# Which of the possible corridors are dug. Each phase takes the cheapest first (Kruskal's method).
enum Digging {
	TIDY_JOINS,  # tidy corridors between rooms that are not joined yet
	LAST_JOINS,  # any corridors that are still needed
	LOOPS,
}
const _LOOPING_TOPIC: int = 1
const _SIDE_ROOM_TOPIC: int = 2
const _LONG_RUN: int = 7  # A tidy corridor has one bend, or two from this many junctions.

var _rock_seed: int = 0
var _first_annexe: int = 0  # the lowest number of a room that is one
var _room_sets: Array = []  # rooms that are joined
var _doorway_sets: Array = []  # doorways that are joined without passing through a room


func _dig_corridors(room_count: int) -> void:
	_lay_lattice(room_count)
	_room_sets = range(room_count + 1)
	_doorway_sets = range(_stops.size())
	if hallways > 0.0:  # They join the main rooms, and pass the side rooms by.
		_dig_phase(_find_meetings(true), Digging.TIDY_JOINS)
	var meetings: Array = _find_meetings(false)
	for phase in [Digging.TIDY_JOINS, Digging.LAST_JOINS, Digging.LOOPS]:
		_dig_phase(meetings, phase)


func _is_side_room(room: int) -> bool:
	var side_rooms: int = _div(_roll_limit(hallways) * 2, 3)
	return room >= _first_annexe or _roll(_rock_seed, _SIDE_ROOM_TOPIC, room) < side_rooms


func _dig_phase(meetings: Array, phase: int) -> void:
	for meeting in meetings:
		var stop: Stop = meeting[0]
		var way: int = meeting[1]
		var mine: Stop = _stops[stop.source]
		var theirs: Stop = _stops[_next_stop(stop, way).source]
		var is_wanted: bool = _find(_room_sets, mine.room) != _find(_room_sets, theirs.room)
		if phase == Digging.LOOPS:
			is_wanted = _wants_loop(mine.room, theirs.room) and _is_new_route(mine, theirs)
		if is_wanted and (phase == Digging.LAST_JOINS or _is_tidy(stop, way)):
			_merge_sets(_room_sets, mine.room, theirs.room)
			_merge_sets(_doorway_sets, mine.index, theirs.index)
			_open_corridor(stop, way)


# The lowest member stands for the set.
func _merge_sets(sets: Array, one: int, other: int) -> void:
	var roots: Array = [_find(sets, one), _find(sets, other)]
	sets[roots.max()] = roots.min()


# One roll for each two rooms, however many places they meet in.
func _wants_loop(one: int, other: int) -> bool:
	var pair: int = _min(one, other) * _room_sets.size() + _max(one, other)
	return _roll(_rock_seed, _LOOPING_TOPIC, pair) < _roll_limit(loop_chance)


# A loop needs a doorway of its own, and rooms that no one corridor joins yet.
func _is_new_route(mine: Stop, theirs: Stop) -> bool:
	if mine.opened != 0 and theirs.opened != 0:
		return false
	for one in _doorways_of[mine.room]:
		if one.opened != 0:
			for other in _doorways_of[theirs.room]:
				if _find(_doorway_sets, one.index) == _find(_doorway_sets, other.index):
					return false
	return true


# It has few bends, and nowhere just a wall between it and a parallel corridor.
func _is_tidy(meeting: Stop, onward: int) -> bool:
	var junctions: int = 0
	var bends: int = 0
	for end in [[meeting, onward], [_next_stop(meeting, onward), onward ^ 2]]:
		var stop: Stop = end[0]
		var way: int = end[1]
		while stop.room == 0:
			if _has_parallel(stop, way):
				return false
			if stop.opened != 0:
				break
			if _has_parallel(stop, stop.heading ^ 2):
				return false
			junctions += 1
			bends += int(stop.heading != way)
			way = stop.heading
			stop = _next_stop(stop, way ^ 2)
	var percent: int = (_roll_limit(winding) * 100) >> 32
	return bends <= 1 + int(junctions >= _LONG_RUN) + _div(junctions * percent, 100)


func _has_parallel(stop: Stop, way: int) -> bool:
	var opened: int = _next_stop(stop, way ^ 1).opened | _next_stop(stop, way ^ 3).opened
	return (opened & (1 << way)) != 0


# Open the way back from each side of the meeting, to a doorway or an earlier corridor.
func _open_corridor(meeting: Stop, onward: int) -> void:
	var junctions: Array = []
	for end in [meeting, _next_stop(meeting, onward)]:
		var stop: Stop = end
		while stop.room == 0 and stop.opened == 0:
			junctions.append(stop)
			stop = _next_stop(stop, stop.heading ^ 2)
	_open_way(meeting, onward)
	for junction in junctions:
		_open_way(junction, junction.heading ^ 2)
