extends StaticBody2D
## Lets the player through in the direction of its facing, and stops them the other way.


func _ready() -> void:
	# An unturned one-way shape lets bodies through northward. The facings run clockwise from south.
	$Shape.rotation = (Atlas.FACINGS.find(get_meta(&"facing", "south")) + 2) * PI / 2


func bump() -> void:
	Run.say("It opens only from the other side.")
