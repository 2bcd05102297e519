"""JavaScript, as one ES module with JSDoc types."""

from collections.abc import Mapping, Sequence

from dunlab.core.seeds import Seed
from dunlab.formats.ports.languages.target import C_TEMPLATES, Target, c_loop
from dunlab.formats.ports.translator.language import Variable, camel_case
from dunlab.formats.ports.translator.types import Binding, Code, Type

_RESERVED = """
    arguments await break case catch class const constructor continue debugger default delete do
    else enum eval export extends false finally for function if implements import in instanceof
    interface let mod new null package private protected public return static super switch this
    throw true try typeof undefined var void while with yield
"""
_TYPES = {
    "int": "number",
    "float": "number",
    "bool": "boolean",
    "str": "string",
    "None": "void",
    "seed": "Seed64",
    "stream": "Stream",
    "numbers": "Numbers",
    "mask": "boolean[]",
}
_TEMPLATES = C_TEMPLATES | {
    "for": "for (const {0} of {1}) {{",
    "in": "{0:atom}.includes({1})",
    "==": "===",
    "!=": "!==",
    "len": "{0:atom}.length",
    "slice": "{0:atom}.slice({1}, {2})",
    "copy": "{0:atom}.slice()",
    "append": "{0:atom}.push({1})",
    "extend": "{0:atom}.push(...{1:atom})",
    "remove": "removeItem({0}, {1})",
    "pop": "{0:atom}.pop()",
    "strip": "{0:atom}.trim()",
    "lower": "{0:atom}.toLowerCase()",
    "replace": "{0:atom}.split({1}).join({2})",
    "split": "{0:atom}.split({1})",
    "find": "{0:atom}.indexOf({1})",
    "startswith": "{0:atom}.startsWith({1})",
    "ord": "{0:atom}.charCodeAt(0)",
    "str": "String({0})",
    "int": "({0:or} ? 1 : 0)",
    "int float": "Math.trunc({0})",
    "int str": "Number({0})",
    "float": "{0:atom}",
    "seed": "seedOf(BigInt({0}))",
    "sqrt": "Math.sqrt({0})",
    "min": "Math.min({0}, {1})",
    "max": "Math.max({0}, {1})",
    "abs": "Math.abs({0})",
    "floor": "Math.floor({0})",
    "//": "Math.floor({0:product} / {1:sign})",
    "%": "mod({0}, {1})",
    "text member": "{0} =\n\t{1};",
    "pieces": "/** @type {{OwnPiece[]}} */\npieces = [\n{0}];",
    "piece": "\t{{ {0} }},\n",
    "piece field": "{0}: {1}",
    "enum": "static {0} = Object.freeze({{ {1} }});",
    "enum item": "{0}: {1}",  # Its value is dunlab's own text, which can so be used in its place.
    "enum case": "Dungeon.{0}.{1}",
    "own": "this.{0}",
    "checked choice": "checkedChoice({0}, {1}, {2})",
    "checked int": "checkedWhole({0}, {1}, {2}, {3})",
    "checked float": "checkedNumber({0}, {1}, {2}, {3})",
    "checked switch": "checkedChoice({0}, {1}, [true, false])",
    "checked text": "checkedText({0}, {1})",
    "check example": "refuse(faultInExample(settings.example));",
    "ramp": "level.{0} = isPastHalfway(step, steps) ? this.{1} : this.{0};",
    "ramp number": "level.{0} = rampedNumber(this.{0}, this.{1}, step, steps);",
    "ramp fraction": "level.{0} = rampedFraction(this.{0}, this.{1}, step, steps);",
}


class JavaScript(Target):
    engine, suffix = "Node and the browser", "js"
    making_level = 'const level = new Dungeon();\nlevel.generate(); // or generate("goblin")\n'
    making_floor = "const level = new Dungeon().makeFloor(1); // floorBelow() gives the next.\n"
    comment, end, block_end, indent = "//", ";", ("}",), "  "
    reserved = frozenset(_RESERVED.split())
    templates: Mapping[str, str] = _TEMPLATES
    bindings: Mapping[str, Binding] = {"choice": Binding.CHOICE}

    def file_name(self, generator: str) -> str:
        return f"dunlab-{generator}.js"

    def public_name(self, name: str) -> str:
        return camel_case(name)

    member_name = function_name = public_name

    def record_name(self, name: str) -> str:
        return name

    def type_name(self, kind: Type) -> str:
        if kind.item and kind.name in ("list", "tuple"):
            return f"{self.type_name(kind.item)}[]"
        return self.record_names[kind.record] if kind.record else _TYPES[kind.name]

    def sequence(self, kind: Type, items: Sequence[Code]) -> Code:
        listed = ", ".join(item.text for item in items)
        return Code(f"Int32Array.of({listed})" if kind.name == "numbers" else f"[{listed}]", kind)

    def declaration(self, name: str, value: Code, is_changed: bool) -> str:
        return f"{'let' if is_changed else 'const'} {name} = {value}"

    def counted_loop(self, name: str, bounds: Sequence[Code], is_end_fixed: bool) -> str:
        return c_loop("let", name, bounds, is_end_fixed)

    def constant(self, name: str, value: Code) -> str:
        return f"const {name} = {value};"

    def _documented(
        self, about: Sequence[str], parameters: Sequence[Variable] = (), result: str = "void"
    ) -> list[str]:
        lines = [line.replace("*/", "* /") for line in about]
        tags = [f"@param {{{self.type_name(each.type)}}} {each.name}" for each in parameters]
        tags += [f"@returns {{{result}}}"] * (result != "void")
        # Three tags go on a line, or they would be most of the file.
        lines += (" ".join(tags[first : first + 3]) for first in range(0, len(tags), 3))
        return ["/**", *(f" * {line}".rstrip() for line in lines), " */"] if lines else []

    def function(
        self,
        name: str,
        about: Sequence[str],
        parameters: Sequence[Variable],
        result: Type,
        body: Sequence[str],
    ) -> list[str]:
        header = f"function {name}({', '.join(each.name for each in parameters)}) {{"
        return self._documented(about, parameters, self.type_name(result)) + self.block(
            header, body
        )

    def record(self, name: str, about: Sequence[str], fields: Sequence[Variable]) -> list[str]:
        body, given = [], [field for field in fields if not field.initial]
        for field in fields:
            body += self.comments(field.comments)
            body += [f"/** @type {{{self.type_name(field.type)}}} */"] * bool(
                field.initial and (field.type.item or field.type.record)
            )
            body.append(f"this.{field.name} = {field.initial or field.name};")
        header = f"constructor({', '.join(each.name for each in given)}) {{"
        constructor = self._documented((), given) + self.block(header, body)
        return self._documented(about) + self.block(f"class {name} {{", constructor)

    def member_comment(self, text: str) -> list[str]:
        return self._documented([text])

    def seed_member(self, seed: Seed) -> list[str]:
        is_large = isinstance(seed, int) and abs(seed) >= 2**53
        value = self.text(seed) if isinstance(seed, str) else f"{seed}{'n' * is_large}"
        return [f"static DEFAULT_SEED = {value};"]

    def member(self, name: str, kind: str, value: str) -> list[str]:
        return [f"{name} = {value};"]
