

func plain_tiles() -> TileSet:
	var tiles := TileSet.new()
	for index in range(COLOURS.size()):
		var image := Image.new()
		image.create(int(cell_size.x), int(cell_size.y), false, Image.FORMAT_RGB8)
		image.fill(COLOURS[index])
		var texture := ImageTexture.new()
		texture.create_from_image(image)
		tiles.create_tile(index)
		tiles.tile_set_texture(index, texture)
	return tiles
