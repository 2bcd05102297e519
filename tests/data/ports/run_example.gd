# Runs example.gd in an empty scene, and prints each tile that it set and that has a picture.
extends SceneTree

var tile_map


func _init():
	tile_map = load("res://example.gd").new()
	get_root().call_deferred("add_child", tile_map)
	tile_map.connect("ready", self, "report")


func report():
	for cell in tile_map.get_used_cells():
		var tile = tile_map.get_cellv(cell)
		if tile_map.tile_set.tile_get_texture(tile) != null:
			print("tile %d %d %d" % [cell.x, cell.y, tile])
	var end = tile_map.transform.xform(tile_map.map_to_world(tile_map.get_used_rect().end))
	print("fits ", get_root().get_visible_rect().grow(1).has_point(end))
	quit()
