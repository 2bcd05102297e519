# Runs example.gd as a TileMap node, and prints the tiles that it set.
extends SceneTree


func _init():
	var tile_map = load("res://example.gd").new()
	tile_map._ready()
	for cell in tile_map.get_used_cells():
		print("tile %d %d %d" % [cell.x, cell.y, tile_map.get_cellv(cell)])
	tile_map.free()
	print("finished")
	quit()
