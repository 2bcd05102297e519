class_name Atlas
## Where each picture is in the tileset. A frame counts along the rows, from 0.

const FACINGS: Array[String] = ["south", "west", "north", "east"]
const TILE_SIZE := {{tile}}
const COLUMNS := {{columns}}

## By floor. The last holds for the floors below it.
const THEMES := {{themes}}
const SHEETS := { {{sheets}} }

## By type of tile, look, and the floor among its eight neighbours.
const GROUND := {{ground}}
## The first of four floors with a crack or a tuft, one for each look.
const FIRST_WORN := {{firstWorn}}
## By surface, and the sides on which it has an edge.
const SURFACES := {{surfaces}}
## By surface, 1 if it has an edge towards each surface in turn and, last, towards a solid tile.
const HAS_EDGE := {{hasEdge}}
## By kind, facing, look and lock.
const PIECES := {{pieces}}


static func theme_of(level: Level, floor_number: int) -> String:
	var theme: String = THEMES[mini(floor_number, THEMES.size()) - 1]
	return level.seeded_theme() if theme == "seed" else theme


static func coords_of(frame: int) -> Vector2i:
	@warning_ignore("integer_division")
	return Vector2i(frame % COLUMNS, frame / COLUMNS)


static func frame_of(kind: String, lock := 0, look := 0, facing := "south") -> int:
	return PIECES[kind][FACINGS.find(facing)][look][lock]


## One frame as a texture of its own, for a menu or the HUD.
static func icon(frame: int) -> AtlasTexture:
	var texture := AtlasTexture.new()
	texture.atlas = SHEETS.values()[0]
	texture.region = Rect2(coords_of(frame) * TILE_SIZE, Vector2.ONE * TILE_SIZE)
	return texture
