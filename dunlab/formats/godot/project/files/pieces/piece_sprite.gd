extends Sprite2D
## Shows the frame for its piece's lock, look and facing. It keeps its frame if the texture is your
## own, or if the kind is newer than the tileset.


func _ready() -> void:
	if owner.get_meta(&"kind", "") in Atlas.PIECES and texture in Atlas.SHEETS.values():
		frame = Atlas.frame_of(
			owner.get_meta(&"kind"),
			owner.get_meta(&"lock"),
			owner.get_meta(&"look"),
			owner.get_meta(&"facing")
		)
