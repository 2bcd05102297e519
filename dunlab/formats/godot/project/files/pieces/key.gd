extends Area2D
## Opens every door on this level that has its lock's number.


func _on_body_entered(_player: Node2D) -> void:
	var lock: int = get_meta(&"lock", 0)
	Run.add_key(lock)
	Run.say("You found key %d." % lock)
	queue_free()
