extends Node
## One game in progress: the level that the player is on, and what they carry. An autoload.

signal level_started
signal inventory_changed
signal said(text: String)

var level: Level
var dungeon_seed: Variant  ## A whole number or a word.
var floor_number := 1
var keys: Array[int] = []  ## The numbers of the locks that they open.
var treasure := 0


## Begin at the top of a dungeon. For a new one each game, pass randi().
func start(new_seed: Variant = Level.DEFAULT_SEED) -> void:
	dungeon_seed = new_seed
	floor_number = 1
	_enter(Level.first_of(new_seed))


## Go down a floor or, from the last one, on to the next seed.
func advance() -> void:
	var below := level.below()
	if below:
		floor_number += 1
		_enter(below)
	else:
		var finished: Variant = dungeon_seed
		start(level.seed_number(finished) + 1)
		if level.exit.x >= 0:
			say("That was the end of seed %s. Here is the next." % finished)


func add_key(lock: int) -> void:
	keys.append(lock)
	inventory_changed.emit()


func add_treasure(amount: int) -> void:
	treasure += amount
	inventory_changed.emit()


func say(text: String) -> void:
	said.emit(text)


func _enter(new_level: Level) -> void:
	level = new_level
	keys.clear()
	inventory_changed.emit()
	level_started.emit()
