extends StaticBody2D
## Gives up its treasure when the player first walks into it.

@export var treasure := 1


func bump() -> void:
	if treasure > 0:
		Run.add_treasure(treasure)
		Run.say("Treasure!")
		treasure = 0
		modulate = Color.DIM_GRAY
