class_name Level
extends "{{port}}"
## dunlab's generator, with what this game adds. Keep your changes here, so that you can replace
## the generator's file whenever you tune it again.

const _LOOKS_STREAM := 4
const _THEME_STREAM := 5


## The top floor of a dungeon, or its only level.
static func first_of(dungeon_seed: Variant) -> Level:
	var level := Level.new()
	# Change settings here, as in: level.width = 60
	if level.has_method(&"make_floor"):
		return level.call(&"make_floor", 1, dungeon_seed)
	level.generate(dungeon_seed)
	return level


## Null under the last floor, and under a level that was exported without floors.
func below() -> Level:
	return call(&"floor_below") if has_method(&"floor_below") else null


## Which picture a tile has in dunlab, from 0 to 3.
func look_of(cell: Vector2i) -> int:
	return _roll(_derive(_LOOKS_STREAM), 0, _cell(cell.x, cell.y)) & 3


## The theme that dunlab shows when the seed picks it.
func seeded_theme() -> String:
	_open_stream(_THEME_STREAM)
	return ["dungeon", "cave", "island"][_draw() % 3]
