extends Area2D
## Looks and collides like a wall until the player touches it. A wide one is found whole.

@onready var _cell := Vector2i(get_meta(&"x", 0), get_meta(&"y", 0))


func _ready() -> void:
	hide()
	get_tree().call_group(&"level_tiles", &"disguise", _cell)


func _on_body_entered(player: Node2D) -> void:
	if not visible:
		show()
		modulate.a = 0.5
		get_tree().call_group(&"level_tiles", &"reveal", _cell)
		Run.say("A secret door!")
		for other in get_tree().get_nodes_in_group(&"secret_door"):
			if position.distance_to(other.position) < 1.1 * Atlas.TILE_SIZE:
				other._on_body_entered(player)
