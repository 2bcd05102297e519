class_name Atlas
## Where each picture is in the tileset. A frame counts along the rows, from 0.

const FACINGS: Array[String] = ["south", "west", "north", "east"]

# {{tables}}


static func theme_of(level: Level, floor_number: int) -> String:
	var theme: String = THEMES[mini(floor_number, THEMES.size()) - 1]
	return level.seeded_theme() if theme == "seed" else theme


static func coords_of(frame: int) -> Vector2i:
	@warning_ignore("integer_division")
	return Vector2i(frame % COLUMNS, frame / COLUMNS)


static func frame_of(kind: String, lock := 0, look := 0, facing := "south") -> int:
	return PIECES[kind][lock][look][FACINGS.find(facing)]


## One frame as a texture of its own, for a menu or the HUD.
static func icon(frame: int) -> AtlasTexture:
	var texture := AtlasTexture.new()
	texture.atlas = SHEETS.values()[0]
	texture.region = Rect2(coords_of(frame) * TILE_SIZE, Vector2.ONE * TILE_SIZE)
	return texture
