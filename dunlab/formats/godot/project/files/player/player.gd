class_name Player
extends CharacterBody2D
## Walks in eight directions, and calls bump() on whatever it walks into that has one.

@export var tiles_a_second := 6.0

@onready var _sprite: Sprite2D = $Sprite
@onready var _camera: Camera2D = $Camera


func _physics_process(_delta: float) -> void:
	var direction := Input.get_vector(&"move_left", &"move_right", &"move_up", &"move_down")
	velocity = direction * tiles_a_second * Atlas.TILE_SIZE
	if direction.x != 0:
		_sprite.flip_h = direction.x < 0
	move_and_slide()
	for index in get_slide_collision_count():
		var other := get_slide_collision(index).get_collider()
		if other and other.has_method(&"bump"):
			other.bump()


## Appear at a place, with no glide from the last one.
func arrive(place: Vector2) -> void:
	position = place
	reset_physics_interpolation()
	_camera.reset_smoothing()
