

# Of a level that make_floor() or floor_below() gave, this counts from 1 at the top. Else it is 0.
var floor_number: int = 0

var _stack = null  # the generator that holds the first floor's settings
var _stack_seed: int = 0
var _settings = null
var _laid = null


# One floor of a seed's dungeon, as a new level with that floor's settings, or null if there is no
# such floor. Each starts where the one above ends, so those above it are laid out on the way.
func make_floor(number: int, map_seed = DEFAULT_SEED):
	var stack = self if _stack == null else _stack
	if number < 1 or number > stack.floor_count:
		return null
	var level = stack._laid_out(1, seed_number(map_seed), null)
	while level != null and level.floor_number < number:
		level = level._laid_out_below()
	return level._finished() if level != null else null


# The floor under this one, or null under the last. It is quicker than make_floor().
func floor_below():
	if _stack == null or floor_number >= _stack.floor_count:
		return null
	var level = _laid_out_below()
	return level._finished() if level != null else null


func _laid_out_below():
	return _stack._laid_out(floor_number + 1, _stack_seed, _laid.way_down)


func _laid_out(number: int, stack_seed: int, arrival):
	var level = _ramped(number - 1, floor_count - 1)
	var below = _ramped(number if number < floor_count else 0, floor_count - 1)
	level._settings = level._checked_settings()
	var below_settings = below._checked_settings()
	error = level.error if level.error != "" else below.error
	_in_range("floor_count", floor_count, 1, 100)
	if error != "":
		push_error("dunlab: " + error)
		return null
	level.floor_number = number
	level._stack = self
	level._stack_seed = stack_seed
	level._laid = _Core._lay_out_numbered(
			level._settings, below_settings, number, floor_count, stack_seed, arrival)
	return level


func _finished():
	_Core._furnish(_laid.draft, _settings)
	_show(_laid.draft, _settings)
	return self


# A copy with the settings of the floor that is so many steps down from the first to the last.
func _ramped(step: int, steps: int):
	var level = get_script().new()
	for property in get_property_list():
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE and not property.name.begins_with("_"):
			level.set(property.name, get(property.name))
	level.pieces = pieces.duplicate(true)
	# The first floor has the settings as they are.
	if step == 0 or steps == 0:
		return level
	{{ramp}}
	return level
