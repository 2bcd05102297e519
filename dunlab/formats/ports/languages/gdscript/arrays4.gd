static func _new_ints(size: int) -> PackedInt64Array:
	var values: PackedInt64Array = []
	values.resize(size)
	values.fill(0)
	return values

static func _new_mask(size: int) -> Array:
	var mask: Array = []
	mask.resize(size)
	mask.fill(false)
	return mask
