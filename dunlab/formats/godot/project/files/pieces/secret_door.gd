extends Area2D
## Looks and collides like a wall until the player touches it.

@onready var _cell := Vector2i(get_meta(&"x", 0), get_meta(&"y", 0))


func _ready() -> void:
	hide()
	get_tree().call_group(&"level_tiles", &"disguise", _cell)


func _on_body_entered(_player: Node2D) -> void:
	if not visible:
		show()
		modulate.a = 0.5
		get_tree().call_group(&"level_tiles", &"reveal", _cell)
		Run.say("A secret door!")
