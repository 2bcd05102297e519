extends Area2D
## Leads to the next floor or seed.


func _on_body_entered(_player: Node2D) -> void:
	# Bodies cannot be added or removed in the middle of a physics step.
	Run.advance.call_deferred()
