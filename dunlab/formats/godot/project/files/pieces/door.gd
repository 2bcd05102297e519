extends StaticBody2D
## Opens when the player walks into it. A locked one needs the key with its number.
## A wide door is one of these on each tile, and each opens the next.


func bump() -> void:
	var lock: int = get_meta(&"lock", 0)
	if lock == 0 or lock in Run.keys:
		open()
	else:
		Run.say("Locked. Find key %d." % lock)


func open() -> void:
	collision_layer = 0
	create_tween().tween_property(self, ^"modulate:a", 0.25, 0.15)
	for other in get_tree().get_nodes_in_group(&"door"):
		var is_beside: bool = position.distance_to(other.position) < 1.1 * Atlas.TILE_SIZE
		if is_beside and other.collision_layer and other.get_meta(&"lock") == get_meta(&"lock"):
			other.open()
