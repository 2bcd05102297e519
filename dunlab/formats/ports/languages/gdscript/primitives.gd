# ---- The primitives, which are written by hand ----
# The stream is PCG32. It is written out here, so that the game's own is never touched.
const MULTIPLIER: int = 6364136223846793005
const INCREMENT: int = 2885390081777926815
const GOLDEN: int = -7046029254386353131
const FIRST_MIXER: int = -4658895280553007687
const SECOND_MIXER: int = -7723592293110705685
const LOW_32: int = 4294967295
const LOW_63: int = 9223372036854775807

# The seed of a later stage, so that no stage uses up another's draws.
static func _derive(from_seed: int, purpose: int) -> int:
	return from_seed + purpose * GOLDEN

# The seed of the floor that many under the first. It is SplitMix64's output, cut to 52 bits.
static func _seed_below(from_seed: int, floors: int) -> int:
	var bits: int = from_seed + floors * GOLDEN
	bits = (bits ^ _shifted(bits, 30)) * FIRST_MIXER
	bits = (bits ^ _shifted(bits, 27)) * SECOND_MIXER
	return _shifted(bits ^ _shifted(bits, 31), 12)

static func _open_stream(from_seed: int) -> PackedInt64Array:
	var stream: PackedInt64Array = [(INCREMENT + from_seed) * MULTIPLIER + INCREMENT]
	return stream

# A number from 0 to 2^32 - 1. Godot 4 will not shift a negative number, so the sign goes apart.
static func _draw(stream: PackedInt64Array) -> int:
	var state: int = stream[0]
	var bits: int = state & LOW_63
	var top: int = (bits >> 45) | (0x40000 if state < 0 else 0)
	var mixed: int = (top ^ (bits >> 27)) & LOW_32
	var turn: int = top >> 14
	stream[0] = state * MULTIPLIER + INCREMENT
	return ((mixed >> turn) | (mixed << ((32 - turn) & 31))) & LOW_32

# A number like a draw that depends on these three alone. It uses SplitMix64's mixer.
static func _roll(from_seed: int, topic: int, cell: int) -> int:
	var bits: int = from_seed * MULTIPLIER + (cell * 64 + topic) * GOLDEN
	bits = (bits ^ ((bits & LOW_63) >> 30) ^ (0x200000000 if bits < 0 else 0)) * FIRST_MIXER
	bits = (bits ^ ((bits & LOW_63) >> 27) ^ (0x1000000000 if bits < 0 else 0)) * SECOND_MIXER
	return ((bits & LOW_63) >> 32) | (0x80000000 if bits < 0 else 0)

# A shift to the right that brings in zeros.
static func _shifted(bits: int, places: int) -> int:
	return ((bits & LOW_63) >> places) | ((1 << (63 - places)) if bits < 0 else 0)

# The share of `count` that a draw or a roll stands for, rounded down.
static func _scaled(drawn: int, count: int) -> int:
	var product: int = drawn * count
	return product >> 32 if product >= 0 else -1 - ((-1 - product) >> 32)

static func _bytes_per_word() -> int:
	return 7

static func _code_points(text: String) -> Array:
	var codes: Array = []
	for index in range(text.length()):
		var code: int = text.unicode_at(index)
		# Godot 3 can hold one character, such as an emoji, as two UTF-16 surrogates.
		if code >= 0xDC00 and code <= 0xDFFF and codes.size() > 0:
			code = 0x10000 + (codes.pop_back() - 0xD800) * 0x400 + code - 0xDC00
		codes.append(code)
	return codes

static func _text_between(text: String, first: int, end: int) -> String:
	var last: int = end if end < text.length() else text.length()
	return text.substr(first, last - first) if first < last else ""

static func _fail(message: String) -> void:
	push_error("dunlab: " + message)

static func _new_bytes(size: int) -> PackedInt64Array:
	return _new_ints(size)

static func _new_longs(size: int) -> PackedInt64Array:
	return _new_ints(size)

