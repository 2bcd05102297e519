# An autoload that plays a project by its keyboard. It takes each step of plan.json in turn:
# [x, y] heads for that tile until the player is there, is stopped or leaves the level; "look"
# lists the level as built; "skip" presses N. It prints a line for each.
extends Node

const PATIENCE = 40  # frames. A step takes ten.
const KEYS = {KEY_LEFT: Vector2.LEFT, KEY_D: Vector2.RIGHT, KEY_W: Vector2.UP, KEY_DOWN: Vector2.DOWN}

var game: Node
var tiles: TileMapLayer
var player: CharacterBody2D


func _ready() -> void:
	await get_tree().physics_frame
	game = get_tree().current_scene
	tiles = game.get_node("Tiles")
	player = game.get_node("Player")
	for step in JSON.parse_string(FileAccess.get_file_as_string("res://plan.json")):
		if step is Array:
			await head_for(tiles.map_to_local(Vector2i(step[0], step[1])))
		elif step == "skip":
			press(KEY_N, true)
			press(KEY_N, false)
			await get_tree().physics_frame
		var cell := tiles.local_to_map(player.position)
		var seen := {"seed": Run.dungeon_seed, "floor": Run.floor_number, "at": [cell.x, cell.y]}
		seen.merge({"keys": Run.keys, "treasure": Run.treasure})
		seen["says"] = game.get_node("Hud/Message").text
		if step is String and step == "look":
			seen.merge(look())
		print("seen ", JSON.stringify(seen))
	get_tree().quit()


func head_for(goal: Vector2) -> void:
	var level := Run.level
	for frame in PATIENCE:
		var gap := (goal - player.position) / tiles.tile_set.tile_size.x
		var is_walking := false
		for key in KEYS:
			var helps: bool = gap.dot(KEYS[key]) > 0.08 and Run.level == level
			press(key, helps and frame < PATIENCE - 1)
			is_walking = is_walking or helps
		if not is_walking:
			return
		await get_tree().physics_frame


func press(key: Key, is_down: bool) -> void:
	var event := InputEventKey.new()
	event.physical_keycode = key
	event.pressed = is_down
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func look() -> Dictionary:
	var frames := []
	var surfaces := []
	for y in Run.level.map_height:
		for x in Run.level.map_width:
			var coords := tiles.get_cell_atlas_coords(Vector2i(x, y))
			frames.append(coords.y * Atlas.COLUMNS + coords.x)
			coords = tiles.get_node("Surfaces").get_cell_atlas_coords(Vector2i(x, y))
			surfaces.append(maxi(coords.y * Atlas.COLUMNS + coords.x, -1))
	var pieces := []
	var faded := []
	for piece: Node2D in game.get_node("Pieces").get_children():
		var cell := tiles.local_to_map(piece.position)
		var sprite: Sprite2D = piece.get_node_or_null("Sprite")
		pieces.append([piece.get_groups()[0], cell.x, cell.y, sprite.frame if sprite else -1])
		if piece.modulate.a < 1:
			faded.append([piece.get_groups()[0], cell.x, cell.y])
	var sheet: String = tiles.tile_set.get_source(0).texture.resource_path.get_file()
	return {"frames": frames, "surfaces": surfaces, "pieces": pieces, "faded": faded, "sheet": sheet}
