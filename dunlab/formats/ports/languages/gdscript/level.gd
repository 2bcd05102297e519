extends RefCounted

enum Tile { VOID, FLOOR, WALL, OBSTACLE }
enum Surface { NONE, SHALLOWS, WATER, LAVA, CHASM, GRASS, BRIDGE }
enum Faces { SOUTH, WALL, OUT, ANY_WAY }

{{settings}}

# These are of the last map that generate() made. A missing start or exit is (-1, -1).
var map_width: int = 0
var map_height: int = 0
var start: Vector2i = Vector2i(-1, -1)
var exit: Vector2i = Vector2i(-1, -1)
# This lists all that stands on the floor, in row order. Each is a dictionary of `kind`, `x`, `y`,
# `lock`, `facing`, `look` and `blocks`. A locked door and its key share a lock, from 1.
var entities: Array = []
# If a setting is out of range, this says which, and the map is empty.
var error: String = ""

# These characters are trimmed from a word seed, as is all from U+2000 to U+200A.
const _BLANKS: Array = [
	9, 10, 11, 12, 13, 28, 29, 30, 31, 32, 133, 160, 5760, 8232, 8233, 8239, 8287, 12288
]

var _draft = null
var _areas: Array = []
var _stream = null


# A room or a corridor.
class MapArea:
	var id: int  # its place in areas()
	var kind: String  # "room" or "corridor"
	var role: String  # "start", "exit", "main_path", "side_branch" or "dead_end"
	var neighbours: Array  # the ids of the areas that it touches
	var depth: int  # the fewest borders between it and the start's area; -1 if there is no way
	var locks: Array  # those that every walk to it from the start must pass
	var size: int  # in tiles
	var centre: Vector2i  # its tile that is nearest to its middle
	var tags: Array  # its name in a plan, its vault's name and its decor's theme


# Make the map for a seed: a whole number, or text as typed into dunlab's seed box.
func generate(map_seed = DEFAULT_SEED) -> void:
	var settings = _checked_settings()
	_show(_Core._make_level(settings, seed_number(map_seed)) if error == "" else null, settings)


# A value of Tile. x grows to the right and y downward. Outside the map all is VOID.
func tile_at(x: int, y: int) -> int:
	return _Core._read_tile(_draft, x, y) if _draft != null else 0


# A value of Surface: what lies on a floor tile. WATER, LAVA and CHASM cannot be walked on.
func surface_at(x: int, y: int) -> int:
	return _Core._read_surface(_draft, x, y) if _draft != null else 0


# Whether the generator carved this tile, before any repair.
func in_layout(x: int, y: int) -> bool:
	return _draft != null and _Core._read_layout(_draft, x, y)


# The id of a tile's area, or -1 off the floor.
func area_at(x: int, y: int) -> int:
	return _Core._read_area(_draft, x, y) if _draft != null else -1


# The rooms and corridors of the last map, in the row order of their first tiles.
func areas() -> Array:
	if _draft != null and _areas.size() == 0:
		for row in _Core._list_areas(_draft):
			var area = MapArea.new()
			for field in ["kind", "role", "neighbours", "depth", "locks", "size", "tags"]:
				area.set(field, row.get(field))
			area.id = _areas.size()
			area.centre = Vector2i(row.centre.x, row.centre.y)
			_areas.append(area)
	return _areas


# The number that starts the stream. Text that spells a whole number is that number.
func seed_number(map_seed) -> int:
	if map_seed is int or map_seed is float:
		return int(map_seed)
	var word: String = str(map_seed)
	while word != "" and _is_blank(word.unicode_at(0)):
		word = word.substr(1, word.length() - 1)
	while word != "" and _is_blank(word.unicode_at(word.length() - 1)):
		word = word.substr(0, word.length() - 1)
	var number: int = 0
	for index in range(1 if word.length() > 1 and word[0] in "+-" else 0, word.length()):
		var digit: int = word.unicode_at(index) - 48
		if digit < 0 or digit > 9:
			return _Core._word_number(word)
		number = number * 10 + (-digit if word[0] == "-" else digit)
	return number
{{floors}}


func _is_blank(code: int) -> bool:
	return _BLANKS.has(code) or (code >= 0x2000 and code <= 0x200A)


func _show(draft, settings) -> void:
	_draft = draft
	_areas = []
	entities = []
	map_width = 0 if draft == null else draft.width
	map_height = 0 if draft == null else draft.height
	start = _point(0 if draft == null else draft.start)
	exit = _point(0 if draft == null else draft.exit)
	if draft == null:
		push_error("dunlab: " + error)
		return
	for row in _Core._list_entities(draft, settings):
		var entity: Dictionary = {}
		for field in ["kind", "x", "y", "lock", "facing", "look", "blocks"]:
			entity[field] = row.get(field)
		entities.append(entity)


func _point(cell: int) -> Vector2i:
	var point = _Core._point_of(_draft, cell)
	return Vector2i(point.x, point.y)


func _checked_settings():
	error = ""
	var settings = _Core._Settings.new()
	{{checks}}
	for piece in pieces:
		settings.pieces.append(_checked_piece(piece))
	_refuse(_Core._fault_in(settings))
	return settings


func _checked_piece(given: Dictionary):
	var piece: Dictionary = {
		"name": "", "where": "", "least": _Core.NOT_GIVEN, "most": _Core.NOT_GIVEN, "spacing": 0,
		"min_depth": 0, "max_depth": -1, "blocks": false, "faces": 0, "letter": "", "floors": "",
		"weight": 0, "cost": 1, "group": "1", "counts_as": "auto",
	}
	for field in given:
		if not piece.has(field):
			# A piece's colour, sprite and note only say how dunlab shows it.
			if not field in ["colour", "sprite", "note"]:
				_refuse("A piece has no field called %s." % field)
		elif typeof(piece[field]) == TYPE_STRING:
			piece[field] = str(given[field])
		elif typeof(given[field]) == typeof(piece[field]):
			piece[field] = given[field]
		elif given[field] is float and piece[field] is int and given[field] == int(given[field]):
			piece[field] = int(given[field])  # Godot reads every number in JSON as a float.
		else:
			_refuse("A piece's %s cannot be %s." % [field, given[field]])
	return _Core._completed_piece(_Core._OwnRule.new(
			piece.name, piece.where, piece.least, piece.most, piece.spacing, piece.min_depth,
			piece.max_depth, piece.blocks, piece.faces, piece.letter, piece.floors, piece.weight,
			piece.cost, piece.group, piece.counts_as))


func _in_range(setting: String, value, low, high):
	if not (value >= low and value <= high):
		_refuse("%s must be from %s to %s, not %s." % [setting, low, high, value])
	return value


func _choice(setting: String, value: int, choices: Array) -> String:
	_in_range(setting, value, 0, choices.size() - 1)
	return choices[value] if error == "" else ""


# Only the first fault is kept.
func _refuse(fault: String) -> void:
	if error == "":
		error = fault


# A script that extends this one can take numbers of its own from the last map's seed with these,
# as dunlab's Godot project does for the looks of tiles. Purposes from 1000 up are free.
func _derive(purpose: int) -> int:
	return _Core._derive(_draft.seed_, purpose)


func _roll(from_seed: int, topic: int, cell: int) -> int:
	return _Core._roll(from_seed, topic, cell)


func _cell(x: int, y: int) -> int:
	return (y + 1) * (map_width + 2) + x + 1


func _open_stream(purpose: int) -> void:
	_stream = _Core._open_stream(_derive(purpose))


func _draw() -> int:
	return _Core._draw(_stream)


class _Core:
	{{core}}
