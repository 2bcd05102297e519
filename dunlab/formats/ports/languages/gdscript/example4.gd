

func plain_tiles() -> TileSet:
	var side: int = 16
	var image := Image.create(side * COLOURS.size(), side, false, Image.FORMAT_RGB8)
	for index in range(COLOURS.size()):
		image.fill_rect(Rect2i(side * index, 0, side, side), COLOURS[index])
	var source := TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(image)
	for index in range(COLOURS.size()):
		source.create_tile(Vector2i(index, 0))
	var tiles := TileSet.new()
	tiles.add_source(source, 0)
	return tiles
