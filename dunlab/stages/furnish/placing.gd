# A rule says where in an area one kind of piece may go: on a cell with all the tags that it `needs`
# and none that it `avoids`. An area's allowance is `most`, and `per_ten` more for every ten tiles
# that it is across. Rules for one kind that follow each other fill one allowance, so the first is
# preferred. Each piece `marks` the cells within `reach` steps. A `theme` is for such areas only.
# dunlab: rules

var _themes: Dictionary = {}  # by the id of an area that has one


# Serve the areas in turn, up to `total` pieces, and return how many were placed. `quotas`, by id,
# are counted down. An area without one has no limit.
func _place_pieces(rules: Array, in_turn: Array, total: int, quotas: Dictionary = {}) -> int:
	var placed: int = 0
	for area in in_turn:
		var most: int = _min(total - placed, quotas.get(area.id, _NO_LIMIT))
		var count: int = _furnish_area(rules, area, most) if most > 0 else 0
		if quotas.has(area.id):
			quotas[area.id] -= count
		placed += count
	return placed


func _furnish_area(rules: Array, area: MapArea, most: int) -> int:
	var across: int = int(sqrt(area.size))
	var placed: int = 0
	var kind: int = _Kind.NONE
	var had: int = 0  # of that kind
	for rule in rules:
		if rule.has("theme") and rule.theme != _themes.get(area.id, 0):
			continue
		if rule.kind != kind:
			kind = rule.kind
			had = 0
		var extra: int = _div(rule.get("per_ten", 0) * across, 10)
		var wanted: int = _min(rule.get("most", _NO_LIMIT) + extra - had, most - placed)
		var count: int = _follow_rule(rule, area.cells, wanted) if wanted > 0 else 0
		had += count
		placed += count
	return placed


# Try the cells that suit a rule, in a rolled order, and return how many took a piece.
func _follow_rule(rule: Dictionary, cells: Array, wanted: int) -> int:
	var needs: int = rule.get("needs", 0)
	var avoids: int = rule.get("avoids", 0)
	var reach: int = torch_spacing - 1 if rule.kind == _Kind.TORCH else rule.get("reach", 0)
	var suited: Array = []
	for candidate in cells:
		if (_tags[candidate] & (needs | avoids)) == needs:
			suited.append(candidate)
	var placed: int = 0
	while placed < wanted and suited.size() > 0:
		var count: int = suited.size()
		var pick: int = (_roll(_furniture_seed, rule.kind, suited[0] + count) * count) >> 32
		var cell: int = suited[pick]
		suited[pick] = suited.back()
		suited.pop_back()
		if _kinds[cell] != _Kind.NONE or _has_tag(cell, avoids):
			continue
		if _blocks(rule.kind) and not _try_to_block(cell):
			continue
		_kinds[cell] = rule.kind
		placed += 1
		if rule.has("marks"):
			_tag_cells(_within(_floor, cell, reach), rule.marks)
	return placed
