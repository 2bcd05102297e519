extends CanvasLayer
## Says where the player is, what they carry, and what has just happened.

const ICON_SIZE := Vector2(48, 48)

@onready var _status: Label = $Corner/Status
@onready var _key_plate: PanelContainer = $Corner/KeyPlate
@onready var _keys: HBoxContainer = $Corner/KeyPlate/Keys
@onready var _message: Label = $Message
@onready var _message_timer: Timer = $MessageTimer


func _ready() -> void:
	Run.level_started.connect(_on_level_started)
	Run.inventory_changed.connect(_show_inventory)
	Run.said.connect(_show_message)
	_message_timer.timeout.connect(_message.hide)


func _on_level_started() -> void:
	if Run.level.exit.x < 0:
		_show_message("This level has no exit. Press N for the next.")
	elif Run.floor_number == 1:
		_show_message("Find the exit. Walk with the arrow keys or WASD.")
	else:
		_show_message("Floor %d" % Run.floor_number)


func _show_inventory() -> void:
	var place := "Seed %s" % Run.dungeon_seed
	if &"floor_count" in Run.level:
		place += "    Floor %d of %d" % [Run.floor_number, Run.level.get(&"floor_count")]
	_status.text = "%s    Treasure %d" % [place, Run.treasure]
	_key_plate.visible = not Run.keys.is_empty()
	for icon in _keys.get_children():
		icon.queue_free()
	for lock: int in Run.keys:
		var icon := TextureRect.new()
		icon.texture = Atlas.icon(Atlas.frame_of("key", lock))
		icon.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
		icon.custom_minimum_size = ICON_SIZE
		_keys.add_child(icon)


func _show_message(text: String) -> void:
	_message.text = text
	_message.show()
	_message_timer.start()
