class_name LevelTiles
extends TileMapLayer
## Paints a level as dunlab shows it. All tiles but floor collide, and so do deep surfaces.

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
const DEEP := [Level.Surface.WATER, Level.Surface.LAVA, Level.Surface.CHASM]
const COVERED := 1  ## A floor tile's alternative with no navigation.
const TILES_BEYOND := 64

var _level: Level
var _floor_cells := {}
var _blocked := {}  # the cells of pieces that block
var _disguises := {}  # by cell, the solid tile that hides its floor

@onready var _beyond: Sprite2D = $Beyond
@onready var _surfaces: TileMapLayer = $Surfaces


func paint(level: Level, floor_number: int) -> void:
	_level = level
	_floor_cells.clear()
	_blocked.clear()
	_disguises.clear()
	clear()
	_surfaces.clear()
	_use_theme(Atlas.theme_of(level, floor_number))
	for y in level.map_height:
		for x in level.map_width:
			if level.tile_at(x, y) == Level.Tile.FLOOR:
				_floor_cells[Vector2i(x, y)] = true
	for entity: Dictionary in level.entities:
		if entity.blocks:
			_blocked[Vector2i(entity.x, entity.y)] = true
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
	var region := source.get_tile_texture_region(Atlas.coords_of(Atlas.GROUND[0][0][0]))
	_beyond.texture = ImageTexture.create_from_image(source.texture.get_image().get_region(region))


func _paint_area(area: Rect2i) -> void:
	for y in range(area.position.y, area.end.y):
		for x in range(area.position.x, area.end.x):
			_paint_cell(Vector2i(x, y))


func _paint_cell(cell: Vector2i) -> void:
	var tile := _tile_at(cell)
	var look := 0 if tile == Level.Tile.VOID else _level.look_of(cell)
	var around := _floor_around(cell)
	var frame: int = Atlas.GROUND[tile][look][around]
	if tile == Level.Tile.FLOOR and around & SIDES == SIDES and _is_worn(cell):
		frame = Atlas.FIRST_WORN + look
	var surface := _surface_at(cell)
	var is_covered := surface in DEEP or cell in _blocked
	set_cell(cell, 0, Atlas.coords_of(frame), COVERED if is_covered else 0)
	if surface <= 0:
		_surfaces.erase_cell(cell)
		return
	var edges := 0
	for bit in 4:
		edges |= Atlas.HAS_EDGE[surface][_surface_at(cell + AROUND[bit])] << bit
	_surfaces.set_cell(cell, 0, Atlas.coords_of(Atlas.SURFACES[surface][edges]))


func _tile_at(cell: Vector2i) -> int:
	return _disguises.get(cell, _level.tile_at(cell.x, cell.y))


# It is -1 on a solid tile.
func _surface_at(cell: Vector2i) -> int:
	return _level.surface_at(cell.x, cell.y) if cell in _floor_cells else -1


func _floor_around(cell: Vector2i) -> int:
	var bits := 0
	for bit in AROUND.size():
		if cell + AROUND[bit] in _floor_cells:
			bits |= 1 << bit
	return bits


func _is_worn(cell: Vector2i) -> bool:
	return _level.look_of(cell + Vector2i.UP) == 1 and _level.look_of(cell + Vector2i.LEFT) == 2
