# Reads cases.txt (folder, file, kind of seed, seed; tab-separated) and prints a line for each.
extends SceneTree


func _init():
	seed(1)
	var expected_draw = randi()
	seed(1)
	var cases = File.new()
	cases.open("res://cases.txt", File.READ)
	for line in cases.get_as_text().split("\n", false):
		var fields = line.split("\t", true, 3)
		var level = load("res://%s/%s.gd" % [fields[0], fields[1]]).new()
		if fields[2] == "default":
			level.generate()
		elif fields[2] == "floors":
			level = print_floors(level, fields[3])
		else:
			level.generate("another map first")
			level.generate(int(fields[3]) if fields[2] == "number" else fields[3])
		print("map ", "refused: " + level.error if level.error else describe(level))
	print("finished, global stream ", "untouched" if randi() == expected_draw else "disturbed")
	quit()


# Each floor on the way down from the first. Returns the last, made anew.
func print_floors(stack, map_seed):
	var level = stack.make_floor(1, map_seed) if map_seed else stack.make_floor(1)
	var last = level
	while level != null:
		var below = level.floor_below()
		print("map ", describe(level))
		last = level
		level = below
	if stack.make_floor(0) != null or stack.make_floor(last.floor_number + 1) != null:
		return stack
	var number = last.floor_number
	return last.make_floor(number, map_seed) if map_seed else last.make_floor(number)


func describe(level):
	var tiles = []
	var layout = []
	var area_map = []
	for y in range(level.map_height):
		for x in range(level.map_width):
			var surface = level.surface_at(x, y)
			tiles.append(str(surface + 3 if surface else level.tile_at(x, y)))
			layout.append(str(int(level.in_layout(x, y))))
			area_map.append(level.area_at(x, y))
	var fields = [level.map_width, level.map_height, level.start.x, level.start.y]
	fields += [level.exit.x, level.exit.y, joined(tiles, ""), joined(layout, "")]
	for each in level.entities:
		var place = [each.kind, each.x, each.y, each.lock]
		fields.append(joined(place + [each.facing, each.look, int(each.blocks)], ":"))
	for area in level.areas():
		var facts = [area.id, area.kind, area.role, area.depth, area.size]
		facts += [area.centre.x, area.centre.y, joined(area.neighbours, ","), joined(area.locks, ",")]
		facts.append(joined(area.tags, ","))
		fields.append(joined(facts, ":"))
	fields += [joined(area_map, ","), "bits"]
	for property in level.get_property_list():
		if property.type == TYPE_REAL:
			var bits = StreamPeerBuffer.new()
			bits.put_double(level.get(property.name))
			bits.seek(0)
			fields.append(bits.get_64())
	return joined(fields, " ")


func joined(items, gap):
	return PoolStringArray(items).join(gap)
