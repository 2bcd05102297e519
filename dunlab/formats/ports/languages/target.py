"""What a port needs from a language besides its translated core: a file, and public members."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from importlib.resources import files

from dunlab.core.seeds import Seed
from dunlab.formats.ports.translator.language import Language
from dunlab.formats.ports.translator.types import Binding, Code

# The languages that took their syntax from C spell these alike.
C_TEMPLATES = {
    "if": "if ({0}) {{",
    "elif": "}} else if ({0}) {{",
    "else": "} else {",
    "while": "while ({0}) {{",
    "choice": "{0:or} ? {1:or} : {2:or}",
    "new": "new {0}({1})",
    "and": "&&",
    "or": "||",
    "not": "!{0:atom}",
    "item": "{0:atom}[{1}]",
    "unused": "{0}",
    "check": "settings.{0} = {1};",
}


def c_loop(declare: str, name: str, bounds: Sequence[Code], is_end_fixed: bool) -> str:
    """The head of a `for` loop over `range(*bounds)`."""
    first, end, step = ("0", *bounds, None) if len(bounds) == 1 else (*bounds, None)[:3]
    assert isinstance(end, Code)
    limit = end.at_least(Binding.SUM) if is_end_fixed else f"{name}End"
    held = "" if is_end_fixed else f", {name}End = {end}"
    if step is None or (isinstance(step, Code) and step.value in (1, -1)):
        sign, change = ("<", "++") if step is None or step.value == 1 else (">", "--")
        return f"for ({declare} {name} = {first}{held}; {name} {sign} {limit}; {name}{change}) {{"
    assert isinstance(step, Code)
    by = step.at_least(Binding.SUM) if is_end_fixed else f"{name}Step"
    held += "" if is_end_fixed else f", {name}Step = {step}"
    test = f"{by} > 0 ? {name} < {limit} : {name} > {limit}"
    if step.value is not None:
        test = f"{name} {'<' if step.value > 0 else '>'} {limit}"
    return f"for ({declare} {name} = {first}{held}; {test}; {name} += {by}) {{"


class Target(Language):
    engine: str  # as the port's first line names it
    suffix: str
    making_level: str  # the example's lines that make a level
    making_floor: str  # the same, in a port with floors
    continuation = ""  # It ends a line that is broken outside all brackets.
    indent = "\t"

    def part(self, name: str) -> str:
        """A file that is written by hand: `level`, `floors`, `primitives` or `example`."""
        return (files(type(self).__module__) / f"{name}.{self.suffix}").read_text(encoding="utf-8")

    def indented(self, line: str) -> str:
        text = line.lstrip("\t")
        return self.indent * (len(line) - len(text)) + text

    def member_comment(self, text: str) -> list[str]:
        return self.comments([text])

    def text_member(self, name: str, rows: Sequence[str]) -> list[str]:
        return self.templates["text member"].format(name, " +\n\t".join(rows)).split("\n")

    def pieces_member(self, pieces: Sequence[Mapping[str, str]]) -> list[str]:
        field, piece = self.templates["piece field"].format, self.templates["piece"].format
        rows = (", ".join(field(self.public_name(n), each[n]) for n in each) for each in pieces)
        return self.templates["pieces"].format("".join(map(piece, rows))).split("\n")

    def enum(self, name: str, cases: Mapping[str, str]) -> str:
        """`cases` has dunlab's own text for each name."""
        case = self.templates["enum item"].format
        items = (case(self.case_name(each), self.text(text)) for each, text in cases.items())
        return self.templates["enum"].format(name, ", ".join(items))

    def enum_case(self, enum: str, case: str) -> str:
        return self.templates["enum case"].format(enum, self.case_name(case))

    def case_name(self, name: str) -> str:
        return name.upper()

    @abstractmethod
    def file_name(self, generator: str) -> str: ...

    @abstractmethod
    def public_name(self, name: str) -> str: ...

    @abstractmethod
    def seed_member(self, seed: Seed) -> list[str]: ...

    @abstractmethod
    def member(self, name: str, kind: str, value: str) -> list[str]:
        """`kind` is the name of a `Type`, or of an enum."""
