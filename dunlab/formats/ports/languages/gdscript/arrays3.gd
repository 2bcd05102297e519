static func _new_ints(size):
	return _repeated(0, size)

static func _new_mask(size):
	return _repeated(false, size)

# Godot 3 cannot fill an array, and doubling one is far quicker than a loop over it.
static func _repeated(value, size):
	var values = [value]
	while values.size() < size:
		values = values + values
	values.resize(size)
	return values

static func _items_between(items, first, end):
	var last = min(end, items.size()) - 1
	return items.slice(first, last) if first <= last else []

static func _extend(items, more):
	for item in more:
		items.append(item)

# The remainder as Python has it, with the sign of the divisor.
static func _mod(value, divisor):
	return (value % divisor + divisor) % divisor

static func _lower(one, other):
	return other if other < one else one

static func _higher(one, other):
	return other if other > one else one
