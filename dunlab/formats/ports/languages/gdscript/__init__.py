"""GDScript, for Godot 4 and Godot 3."""

import json
from collections.abc import Mapping, Sequence

from dunlab.core.seeds import Seed
from dunlab.formats.ports.languages.target import Target
from dunlab.formats.ports.translator.language import Variable
from dunlab.formats.ports.translator.types import Binding, Code, Type

# These are keywords, global functions, and members that every object has.
_RESERVED = """
    abs and as assert await bool break breakpoint call ceil char clamp class connect const continue
    convert cos decimals ease elif else enum exp export extends float floor for free func get hash
    if in int is len lerp load log master match max min namespace not null onready or ord pass
    posmod pow preload print puppet range reference remap remote return round script seed self set
    setget sign signal sin slave snapped sqrt static stepify str super sync tan tool trait typeof
    var void when while wrap yield absi acos asin atan atan2 case class_name do false floori fmod
    maxi mini puppetsync randf randi randomize smoothstep switch true
"""
_TYPES = {
    "int": "int",
    "seed": "int",
    "float": "float",
    "bool": "bool",
    "str": "String",
    "numbers": "PackedInt64Array",
    "stream": "PackedInt64Array",
    "None": "void",
}
_TEMPLATES = {
    "if": "if {0}:",
    "elif": "elif {0}:",
    "else": "else:",
    "while": "while {0}:",
    "for": "for {0} in {1}:",
    "choice": "{1:or} if {0:or} else {2:or}",
    "new": "{0}.new({1})",
    "and": "and",
    "or": "or",
    "not": "not {0:atom}",
    "in": "{0:atom}.has({1})",
    "in str": "({1} in {0})",
    "item": "{0:atom}[{1}]",
    "unused": "_{0}_",
    "len": "{0:atom}.size()",
    "len str": "{0:atom}.length()",
    "copy": "{0:atom}.duplicate()",
    "slice": "{0:atom}.slice({1}, {2})",
    "slice str": "_text_between({0}, {1}, {2})",
    "append": "{0:atom}.append({1})",
    "extend": "{0:atom}.append_array({1})",
    "remove": "{0:atom}.erase({1})",
    "pop": "{0:atom}.pop_back()",
    "strip": "{0:atom}.strip_edges()",
    "lower": "{0:atom}.to_lower()",
    "find": "{0:atom}.find({1})",
    "replace": "{0:atom}.replace({1}, {2})",
    "split": "Array({0:atom}.split({1}))",
    "startswith": "{0:atom}.begins_with({1})",
    "ord": "{0:atom}.unicode_at(0)",
    "str": "str({0})",
    "int": "int({0})",
    "float": "float({0})",
    "seed": "{0:atom}",
    "sqrt": "sqrt({0})",
    "min": "mini({0}, {1})",
    "max": "maxi({0}, {1})",
    "abs": "absi({0})",
    "floor": "floori({0})",
    "min float": "minf({0}, {1})",
    "max float": "maxf({0}, {1})",
    "abs float": "absf({0})",
    "//": "floori({0:product} / float({1}))",
    "%": "posmod({0}, {1})",
    "text member": "var {0}: String = (\n\t{1}\n)",
    "pieces": "var pieces: Array = [\n{0}]",
    "piece": "\t{{{0}}},\n",
    "piece field": '"{0}": {1}',
    "enum": "enum {0} {{ {1} }}",
    "enum item": "{0}",
    "enum case": "{0}.{1}",
    "own": "self.{0}",
    "check": "settings.{0} = {1}",
    "checked choice": "_choice({0}, {1}, {2})",
    **dict.fromkeys(("checked int", "checked float"), "_in_range({0}, {1}, {2}, {3})"),
    "checked switch": "{1}",
    "checked text": "{1}",
    "check example": "_refuse(_Core._fault_in_example(example))",
    "ramp": "level.{0} = self.{1} if _Core._is_past_halfway(step, steps) else self.{0}",
    "ramp number": "level.{0} = _Core._ramped_number(self.{0}, self.{1}, step, steps)",
    "ramp fraction": "level.{0} = _Core._ramped_fraction(self.{0}, self.{1}, step, steps)",
}


class Godot4(Target):
    engine, suffix = "Godot 4", "gd"
    making_level = '\tlevel.generate()  # or generate(randi()), or generate("goblin")\n'
    making_floor = "\tlevel = level.make_floor(1)  # floor_below() gives the next one.\n"
    comment, end, block_end, continuation = "#", "", (), " \\"
    reserved = frozenset(_RESERVED.split())
    templates: Mapping[str, str] = _TEMPLATES
    bindings: Mapping[str, Binding] = {"choice": Binding.CHOICE}

    def part(self, name: str) -> str:
        """Each version has an ending of its own for the primitives and for the example."""
        ending = {"primitives": "arrays", "example": "example"}.get(name)
        return super().part(name) + (super().part(ending + self.engine[-1]) if ending else "")

    def file_name(self, generator: str) -> str:
        return f"dunlab_{generator}.gd"

    def public_name(self, name: str) -> str:
        return name

    member_name = public_name

    def function_name(self, name: str) -> str:
        return f"_{name}"

    record_name = function_name

    def type_name(self, kind: Type) -> str:
        return self.record_names[kind.record] if kind.record else _TYPES.get(kind.name, "Array")

    def _typed(self, name: str, kind: Type) -> str:
        return f"{name}: {self.type_name(kind)}"

    def _returns(self, kind: Type) -> str:
        return f" -> {self.type_name(kind)}"

    def text(self, value: str) -> str:
        """Godot 3 would keep the two escapes of an emoji as two characters."""
        return '"' + "".join(c if c > "\uffff" else json.dumps(c)[1:-1] for c in value) + '"'

    def fraction(self, value: float) -> str:
        """Godot misreads the last bit of some long decimals, but of none up to four places."""
        if round(value, 4) == value:
            return repr(value)
        numerator, denominator = value.as_integer_ratio()
        return f"({numerator} * pow(2.0, {1 - denominator.bit_length()}))"

    def block(self, header: str, body: Sequence[str]) -> list[str]:
        has_code = any(line and not line.startswith("#") for line in body)
        return super().block(header, body if has_code else [*body, "pass"])

    def sequence(self, kind: Type, items: Sequence[Code]) -> Code:
        return Code(f"[{', '.join(item.text for item in items)}]", kind)

    def declaration(self, name: str, value: Code, is_changed: bool) -> str:
        return f"var {self._typed(name, value.type)} = {value}"

    def counted_loop(self, name: str, bounds: Sequence[Code], is_end_fixed: bool) -> str:
        return f"for {name} in range({', '.join(each.text for each in bounds)}):"

    def constant(self, name: str, value: Code) -> str:
        return f"const {self._typed(name, value.type)} = {value}"

    def function(
        self,
        name: str,
        about: Sequence[str],
        parameters: Sequence[Variable],
        result: Type,
        body: Sequence[str],
    ) -> list[str]:
        listed = ", ".join(self._typed(each.name, each.type) for each in parameters)
        return self.comments(about) + self.block(
            f"static func {name}({listed}){self._returns(result)}:", body
        )

    def record(self, name: str, about: Sequence[str], fields: Sequence[Variable]) -> list[str]:
        body = []
        for field in fields:
            initial = f" = {field.initial}" if field.initial else ""
            body += self.comments(field.comments)
            body.append(f"var {self._typed(field.name, field.type)}{initial}")
        if given := [field for field in fields if not field.initial]:
            listed = ", ".join(self._typed(f"p_{each.name}", each.type) for each in given)
            copies = [f"{each.name} = p_{each.name}" for each in given]
            body += ["", *self.block(f"func _init({listed}):", copies)]
        return self.comments(about) + self.block(f"class {name}:", body)

    def seed_member(self, seed: Seed) -> list[str]:
        # GDScript reads the digits before the sign, so the lowest number has no literal.
        is_literal = isinstance(seed, int) and seed > -(2**63)
        return [f"const DEFAULT_SEED = {seed if is_literal else self.text(str(seed))}"]

    def member(self, name: str, kind: str, value: str) -> list[str]:
        return [f"var {name}: {_TYPES.get(kind, 'int')} = {value}"]


# What is written by hand keeps to what both versions read alike, but for these.
_IN_GODOT_3 = {
    "extends RefCounted": "extends Reference",
    "TileMapLayer": "TileMap",
    "set_cell(Vector2i(x, y), 0, Vector2i(index, 0))": "set_cell(x, y, index)",
    "minf(fit.x, fit.y) / tile_set.tile_size.x": "min(fit.x, fit.y) / cell_size.x",
    "Vector2i": "Vector2",
    "PackedInt64Array": "Array",
    ".unicode_at(": ".ord_at(",
}


class Godot3(Godot4):
    """Its core has no types, as Godot 3 only checks them, which takes time."""

    engine = "Godot 3"
    templates: Mapping[str, str] = _TEMPLATES | {
        "slice": "_items_between({0}, {1}, {2})",
        "extend": "_extend({0}, {1})",
        "ord": "{0:atom}.ord_at(0)",
        "floor": "int(floor({0}))",
        "%": "_mod({0}, {1})",
        "min": "int(min({0}, {1}))",
        "max": "int(max({0}, {1}))",
        "abs": "int(abs({0}))",
        "abs float": "abs({0})",
        # Godot 3's own `float`, `min` and `max` round to 32 bits.
        "float": "({0:product} * 1.0)",
        "min float": "_lower({0}, {1})",
        "max float": "_higher({0}, {1})",
        "//": "int(floor({0:product} * 1.0 / {1:sign}))",
    }

    def part(self, name: str) -> str:
        text = super().part(name)
        for old, new in _IN_GODOT_3.items():
            text = text.replace(old, new)
        return text

    def _typed(self, name: str, kind: Type) -> str:
        return name

    def _returns(self, kind: Type) -> str:
        return ""
