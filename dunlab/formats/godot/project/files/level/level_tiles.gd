class_name LevelTiles
extends TileMapLayer
## Paints a level as dunlab shows it. All tiles but floor collide.

## The four sides and then the four corners. Each is a bit in the atlas's tables.
const AROUND: Array[Vector2i] = [
	Vector2i(0, 1),
	Vector2i(-1, 0),
	Vector2i(0, -1),
	Vector2i(1, 0),
	Vector2i(-1, 1),
	Vector2i(-1, -1),
	Vector2i(1, -1),
	Vector2i(1, 1),
]
const SIDES := 0b1111
const SHADING_SIDES := 0b0110
const TILES_BEYOND := 64

var _level: Level
var _floor_cells := {}
var _disguises := {}  # by cell, the solid tile that hides its floor

@onready var _beyond: Sprite2D = $Beyond


func paint(level: Level, floor_number: int) -> void:
	_level = level
	_floor_cells.clear()
	_disguises.clear()
	clear()
	_use_theme(Atlas.theme_of(level, floor_number))
	for y in level.map_height:
		for x in level.map_width:
			if level.tile_at(x, y) == Level.Tile.FLOOR:
				_floor_cells[Vector2i(x, y)] = true
	var map := Rect2i(0, 0, level.map_width, level.map_height)
	_paint_area(map.grow(1))  # Floor can reach the map's edge, so void rings it.
	var beyond := map.grow(TILES_BEYOND)
	_beyond.region_rect.size = Vector2(beyond.size * Atlas.TILE_SIZE)
	_beyond.position = beyond.position * Atlas.TILE_SIZE


## Make a floor tile look and collide like the solid tiles beside it.
func disguise(cell: Vector2i) -> void:
	_floor_cells.erase(cell)
	_disguises[cell] = Level.Tile.WALL
	for step in AROUND:
		if _tile_at(cell + step) == Level.Tile.OBSTACLE:
			_disguises[cell] = Level.Tile.OBSTACLE
	_paint_area(Rect2i(cell, Vector2i.ONE).grow(1))


func reveal(cell: Vector2i) -> void:
	_floor_cells[cell] = true
	_disguises.erase(cell)
	_paint_area(Rect2i(cell, Vector2i.ONE).grow(1))


func _use_theme(theme: String) -> void:
	var source := tile_set.get_source(0) as TileSetAtlasSource
	if Atlas.SHEETS.size() > 1:
		source.texture = Atlas.SHEETS[theme]
	# Void goes on past the map as one repeating picture, which costs no tiles.
	var region := source.get_tile_texture_region(Atlas.coords_of(Atlas.VOID))
	_beyond.texture = ImageTexture.create_from_image(source.texture.get_image().get_region(region))


func _paint_area(area: Rect2i) -> void:
	for y in range(area.position.y, area.end.y):
		for x in range(area.position.x, area.end.x):
			var cell := Vector2i(x, y)
			set_cell(cell, 0, Atlas.coords_of(_frame_at(cell)))


func _frame_at(cell: Vector2i) -> int:
	match _tile_at(cell):
		Level.Tile.FLOOR:
			var around := _floor_around(cell)
			if around & SIDES == SIDES and _is_worn(cell):
				return Atlas.WORN_FLOORS[_level.look_of(cell)]
			return Atlas.FLOORS[~around & SHADING_SIDES][_level.look_of(cell)]
		Level.Tile.WALL:
			return Atlas.WALLS[_wall_shape(_floor_around(cell))][_level.look_of(cell) & 1]
		Level.Tile.OBSTACLE:
			return Atlas.OBSTACLE
	return Atlas.VOID


func _tile_at(cell: Vector2i) -> int:
	return _disguises.get(cell, _level.tile_at(cell.x, cell.y))


func _floor_around(cell: Vector2i) -> int:
	var bits := 0
	for bit in AROUND.size():
		if cell + AROUND[bit] in _floor_cells:
			bits |= 1 << bit
	return bits


# Floor at a corner does not show when there is floor on a side next to it, which leaves 47 shapes.
func _wall_shape(floor_around: int) -> int:
	var sides := floor_around & SIDES
	return floor_around & ~(((sides | sides >> 1 | sides << 3) & SIDES) << 4)


func _is_worn(cell: Vector2i) -> bool:
	return _level.look_of(cell + Vector2i.UP) == 1 and _level.look_of(cell + Vector2i.LEFT) == 2
