extends StaticBody2D
## Lets the player through in the direction of its facing, and stops them any other way.


func _ready() -> void:
	# An unturned one-way shape lets bodies through northward. The facings run clockwise from south.
	$Shape.rotation = (Atlas.FACINGS.find(get_meta(&"facing", "south")) + 2) * PI / 2
	_add_rails.call_deferred()  # By then the other tiles of a wide door are in place.


## A rail along each side of the doorway keeps the player from stepping in or out sideways.
func _add_rails() -> void:
	var doors := get_tree().get_nodes_in_group(&"one_way_door") if is_inside_tree() else []
	for side: Vector2 in [Vector2.LEFT, Vector2.RIGHT]:
		var edge := side.rotated($Shape.rotation) * Atlas.TILE_SIZE / 2
		if not doors.any(func(door): return door.position.distance_to(position + 2 * edge) < 1):
			var rail := CollisionShape2D.new()
			rail.shape = SegmentShape2D.new()
			rail.shape.a = edge + edge.orthogonal()
			rail.shape.b = edge - edge.orthogonal()
			add_child(rail)


func bump() -> void:
	Run.say("It opens only from the other side.")
