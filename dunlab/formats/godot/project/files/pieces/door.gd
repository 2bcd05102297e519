extends StaticBody2D
## Opens when the player walks into it. A locked one needs the key with its number.


func bump() -> void:
	var lock: int = get_meta(&"lock", 0)
	if lock == 0 or lock in Run.keys:
		collision_layer = 0
		create_tween().tween_property(self, ^"modulate:a", 0.25, 0.15)
	else:
		Run.say("Locked. Find key %d." % lock)
