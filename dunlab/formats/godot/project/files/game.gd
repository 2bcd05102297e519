extends Node2D
## Builds each level that Run starts: its tiles, a scene for each piece, and the player's place.

## The scene for each kind of piece. A kind that is not listed is left out.
@export var piece_scenes: Dictionary = {}

@onready var _tiles: LevelTiles = $Tiles
@onready var _pieces: Node2D = $Pieces
@onready var _player: Player = $Player


func _ready() -> void:
	Run.level_started.connect(_build)
	Run.start()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"next_level"):
		Run.advance()


func _build() -> void:
	for piece in _pieces.get_children():
		_pieces.remove_child(piece)
		piece.queue_free()
	_tiles.paint(Run.level, Run.floor_number)
	_player.arrive(_tiles.map_to_local(Run.level.start))
	for entity: Dictionary in Run.level.entities:
		if entity.kind in piece_scenes:
			_add_piece(entity)


func _add_piece(entity: Dictionary) -> void:
	var piece: Node2D = piece_scenes[entity.kind].instantiate()
	piece.position = _tiles.map_to_local(Vector2i(entity.x, entity.y))
	piece.add_to_group(entity.kind)
	# As metadata, so that a scene needs no particular script.
	for field: String in entity:
		piece.set_meta(field, entity[field])
	_pieces.add_child(piece)
