# Opens each scene of cases.json, paints its strokes, and prints what the engine makes of it.
extends SceneTree


func _initialize() -> void:
	for each in JSON.parse_string(FileAccess.get_file_as_string("res://cases.json")):
		var level: Node2D = load(each.scene).instantiate()
		var entered := []
		for area: Area2D in level.get_node("Areas").get_children():
			area.body_entered.connect(func(body): entered.append([body.name, area.get_meta("id")]))
		# The navigation map is then complete after the frames below.
		var map := root.world_2d.navigation_map
		NavigationServer2D.map_set_use_async_iterations(map, false)
		root.add_child(level)
		var bodies := [1, 2].map(body_on)
		for body in bodies:
			body.position = level.get_node("Entities/Start").position
			level.add_child(body)
		for frame in 5:
			await physics_frame
		var ends: Array = ["Start", "Exit"].map(func(end): return level.get_node("Entities/" + end).position)
		var path := NavigationServer2D.map_get_path(map, ends[0], ends[1], false)
		for body in bodies:
			body.free()
		var tiles: TileMapLayer = level.get_node("Tiles")
		var found := {
			"link": level.get_meta("dunlab_link"),
			"cells": every_cell(tiles, func(cell): return describe(level, tiles, cell)),
			"markers": level.get_node("Entities").get_children().map(marker.bind(tiles)),
			"entered": entered.duplicate(),
			"path": Array(path).map(func(point): return [point.x, point.y]),
			"painted": [],
		}
		for stroke in each.strokes:
			var cells: Array[Vector2i] = []
			for cell in stroke.cells:
				cells.append(Vector2i(cell[0], cell[1]))
			var brush := terrain(tiles.tile_set, stroke.terrain)
			tiles.set_cells_terrain_connect(cells, 0, brush, stroke.ignore_empty)
			found.painted.append(every_cell(tiles, func(cell): return number(tiles, cell)))
		print("scene ", JSON.stringify(found))
		level.free()
	quit()


func body_on(layer: int) -> CharacterBody2D:
	var body := CharacterBody2D.new()
	body.name = "Layer%d" % layer
	body.collision_layer = layer
	var shape := CollisionShape2D.new()
	shape.shape = CircleShape2D.new()
	shape.shape.radius = 4
	body.add_child(shape)
	return body


func terrain(tile_set: TileSet, title: String) -> int:
	for index in tile_set.get_terrains_count(0):
		if tile_set.get_terrain_name(0, index) == title:
			return index
	return -1


func every_cell(tiles: TileMapLayer, of: Callable) -> Array:
	var size := tiles.get_used_rect().size
	return range(size.y).map(
		func(y): return range(size.x).map(func(x): return of.call(Vector2i(x, y)))
	)


func number(tiles: TileMapLayer, cell: Vector2i) -> int:
	var place := tiles.get_cell_atlas_coords(cell)
	var source: TileSetAtlasSource = tiles.tile_set.get_source(0)
	return place.y * source.get_atlas_grid_size().x + place.x


# Physics is asked near two opposite corners, where a shape of the wrong size would differ.
func describe(level: Node2D, tiles: TileMapLayer, cell: Vector2i) -> Dictionary:
	var space := level.get_world_2d().direct_space_state
	var query := PhysicsPointQueryParameters2D.new()
	var solid := []
	var opaque := []
	var areas := []
	for reach in [Vector2(-0.45, -0.4), Vector2(0.4, 0.45)]:
		query.position = tiles.map_to_local(cell) + reach * Vector2(tiles.tile_set.tile_size)
		query.collision_mask = 1
		solid.append(not space.intersect_point(query).is_empty())
		query.collision_mask = 4
		opaque.append(not space.intersect_point(query).is_empty())
		for area in level.get_node("Areas").get_children():
			for part in area.get_children():
				if Geometry2D.is_point_in_polygon(part.to_local(query.position), part.polygon):
					areas.append(area.get_meta("id"))
	var data := tiles.get_cell_tile_data(cell)
	var surface: TileData = level.get_node("Surfaces").get_cell_tile_data(cell)
	return {
		"number": number(tiles, cell),
		"type": data.get_custom_data("type"),
		"surface": surface.get_custom_data("type") if surface else "none",
		"solid": solid,
		"opaque": opaque,
		"occludes": data.get_occluder_polygons_count(0) > 0,
		"navigable": data.get_navigation_polygon(0) != null,
		"areas": areas,
	}


func marker(node: Marker2D, tiles: TileMapLayer) -> Array:
	var cell := tiles.local_to_map(node.position)
	var sprite: Sprite2D = node.get_node("Sprite")
	assert(node.position == tiles.map_to_local(cell))
	assert(sprite.get_rect().size == Vector2(tiles.tile_set.tile_size))
	assert(node.is_in_group(node.get_meta("kind")))
	return [node.get_meta("kind"), cell.x, cell.y, node.get_meta("lock", 0), sprite.frame]
