"""C# 4, which every version of Unity reads."""

import struct
from collections.abc import Mapping, Sequence

from dunlab.core.seeds import Seed
from dunlab.formats.ports.languages.target import C_TEMPLATES, Target, c_loop
from dunlab.formats.ports.translator.language import Variable, camel_case, pascal_case
from dunlab.formats.ports.translator.types import Binding, Code, Type

_RESERVED = """
    abstract as base bool break byte case catch char checked class const continue decimal default
    delegate do double else enum event explicit extern false finally fixed float for foreach goto if
    implicit in int interface internal is lock long namespace new null object operator out override
    params private protected public readonly ref return sbyte sealed short sizeof stackalloc static
    string struct switch this throw true try typeof uint ulong unchecked unsafe ushort using virtual
    void volatile while
"""
# Every whole number of the core is a `long`, so that no sum needs a cast and none overflows.
_TYPES = {
    "int": "long",
    "seed": "long",
    "float": "double",
    "bool": "bool",
    "str": "string",
    "numbers": "long[]",
    "mask": "bool[]",
    "stream": "ulong[]",
    "None": "void",
}
_TEMPLATES = C_TEMPLATES | {
    "for": "foreach ({2} {0} in {1}) {{",
    "in": "{0:atom}.Contains({1})",
    "item list": "{0:atom}[(int){1:atom}]",
    "item str": "{0:atom}.Substring((int){1:atom}, 1)",
    "len": "{0:atom}.Length",
    "len list": "{0:atom}.Count",
    "slice": "Part({0}, {1}, {2})",
    "copy": "{0:atom}.ToArray()",
    "copy list": "{0:atom}.ToList()",
    "pop": "Pop({0})",
    "append": "{0:atom}.Add({1})",
    "extend": "{0:atom}.AddRange({1})",
    "remove": "{0:atom}.Remove({1})",
    "strip": "{0:atom}.Trim()",
    "lower": "{0:atom}.ToLowerInvariant()",
    "replace": "{0:atom}.Replace({1}, {2})",
    "split": "SplitText({0}, {1})",
    "find": "{0:atom}.IndexOf({1}, StringComparison.Ordinal)",
    "startswith": "{0:atom}.StartsWith({1}, StringComparison.Ordinal)",
    "ord": "{0:atom}[0]",
    "str": "{0:atom}.ToString()",
    "int str": "long.Parse({0})",
    "int": "Bit({0})",
    "int float": "(long){0:atom}",
    "float": "(double){0:atom}",
    "seed": "{0:atom}",
    "min": "Math.Min({0}, {1})",
    "max": "Math.Max({0}, {1})",
    "abs": "Math.Abs({0})",
    "sqrt": "Math.Sqrt({0})",
    "floor": "(long)Math.Floor({0})",
    "//": "Div({0}, {1})",
    "%": "Mod({0}, {1})",
    "<<": "(long){0:atom} << (int){1:atom}",
    ">>": "{0:atom} >> (int){1:atom}",
    "text member": "public string {0} =\n\t{1};",
    "pieces": "public List<OwnPiece> Pieces = new List<OwnPiece> {{\n{0}}};",
    "piece": "\tnew OwnPiece {{ {0} }},\n",
    "piece field": "{0} = {1}",
    "enum": "public enum {0} {{ {1} }}",
    "enum item": "{0}",
    "enum case": "{0}.{1}",
    "own": "{0}",
    "checked choice": "Choice({0}, (int){1}, {2})",
    "checked int": "(long)InRange({0}, {1}, {2}, {3})",
    "checked float": "InRange({0}, {1}, {2}, {3})",
    "checked switch": "{1}",
    "checked text": '{1} ?? ""',
    "check example": "Refuse(Core.FaultInExample(settings.example));",
    "ramp": "level.{0} = Core.IsPastHalfway(step, steps) ? {1} : {0};",
    "ramp number": "level.{0} = (int)Core.RampedNumber({0}, {1}, step, steps);",
    "ramp fraction": "level.{0} = Core.RampedFraction({0}, {1}, step, steps);",
}


class CSharp(Target):
    engine, suffix = "Unity or any other C# program", "cs"
    making_level = 'var level = settings;\nlevel.Generate(); // or Generate("goblin")\n'
    making_floor = "var level = settings.MakeFloor(1); // FloorBelow() gives the next one.\n"
    comment, end, block_end, indent = "//", ";", ("}",), "    "
    reserved = frozenset(_RESERVED.split())
    templates: Mapping[str, str] = _TEMPLATES
    bindings: Mapping[str, Binding] = {
        "choice": Binding.CHOICE,
        "<<": Binding.BITS,
        ">>": Binding.BITS,
        **dict.fromkeys(("int float", "float", "floor"), Binding.SIGN),
    }

    def spell(self, key: str, result: Type, *arguments: Code | str) -> Code:
        """A literal is an `int` already, and needs no cast to be one."""
        code = super().spell(key, result, *arguments)
        last = arguments[-1]
        if isinstance(last, Code) and type(last.value) is int:
            return Code(code.text.replace(f"(int){last}", last.text), result, code.binding)
        return code

    def file_name(self, generator: str) -> str:
        return f"Dunlab{pascal_case(generator)}.cs"

    def public_name(self, name: str) -> str:
        return pascal_case(name)

    function_name = record_name = case_name = public_name

    def member_name(self, name: str) -> str:
        return camel_case(name)

    def type_name(self, kind: Type) -> str:
        if kind.item and kind.name in ("list", "tuple"):
            item = self.type_name(kind.item)
            return f"List<{item}>" if kind.name == "list" else f"{item}[]"
        return self.record_names[kind.record] if kind.record else _TYPES[kind.name]

    def fraction(self, value: float) -> str:
        """Mono misreads the last bit of some long decimals, but of none up to four places."""
        if round(value, 4) == value:
            return repr(value)
        return f"BitConverter.Int64BitsToDouble({struct.unpack('q', struct.pack('d', value))[0]})"

    def sequence(self, kind: Type, items: Sequence[Code]) -> Code:
        listed = f" {', '.join(item.text for item in items)} " if items else " "
        return Code(f"new {self.type_name(kind)} {{{listed}}}", kind)

    def declaration(self, name: str, value: Code, is_changed: bool) -> str:
        return f"{self.type_name(value.type)} {name} = {value}"

    def counted_loop(self, name: str, bounds: Sequence[Code], is_end_fixed: bool) -> str:
        return c_loop("long", name, bounds, is_end_fixed)

    def constant(self, name: str, value: Code) -> str:
        is_literal = not value.type.item and "BitConverter" not in value.text
        storage = "const" if is_literal else "static readonly"
        return f"public {storage} {self.declaration(name, value, False)};"

    def _listed(self, variables: Sequence[Variable]) -> str:
        return ", ".join(f"{self.type_name(each.type)} {each.name}" for each in variables)

    def function(
        self,
        name: str,
        about: Sequence[str],
        parameters: Sequence[Variable],
        result: Type,
        body: Sequence[str],
    ) -> list[str]:
        header = f"public static {self.type_name(result)} {name}({self._listed(parameters)}) {{"
        return self.comments(about) + self.block(header, body)

    def record(self, name: str, about: Sequence[str], fields: Sequence[Variable]) -> list[str]:
        body = []
        for field in fields:
            initial = f" = {field.initial}" if field.initial else ""
            body += [*self.comments(field.comments), f"public {self._listed([field])}{initial};"]
        if given := [field for field in fields if not field.initial]:
            copies = [f"this.{each.name} = {each.name};" for each in given]
            body += ["", *self.block(f"public {name}({self._listed(given)}) {{", copies)]
        return self.comments(about) + self.block(f"public sealed class {name} {{", body)

    def seed_member(self, seed: Seed) -> list[str]:
        if isinstance(seed, int):
            return [f"public const long DefaultSeed = {seed};"]
        return [f"public const string DefaultSeed = {self.text(seed)};"]

    def member(self, name: str, kind: str, value: str) -> list[str]:
        return [f"public {'int' if kind == 'int' else _TYPES.get(kind, kind)} {name} = {value};"]
