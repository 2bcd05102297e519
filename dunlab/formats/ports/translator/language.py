"""What the translator must know of a language. Each in `languages` fills this in."""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dunlab.formats.ports.translator.types import BOOL, FLOAT, INT, STR, Binding, Code, Type


class Variable(NamedTuple):
    """A parameter or a field, by its name in the port."""

    name: str
    type: Type
    comments: Sequence[str] = ()
    initial: Code | None = None  # A field that has none is given to the constructor.


def pascal_case(name: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in name.split("_"))


def camel_case(name: str) -> str:
    return name[:1] + pascal_case(name)[1:]


class Language(ABC):
    """Lines are indented by tabs here, and comments begin with `comment`."""

    comment: str
    end: str  # of a statement
    block_end: Sequence[str]
    reserved: frozenset[str]
    # How each built-in operation and each kind of statement is spelt. A key such as `len list`
    # is for one type, and wins over `len`.
    templates: Mapping[str, str]
    # The templates that give no atom.
    bindings: Mapping[str, Binding] = {}

    def __init__(self) -> None:
        self.record_names: dict[type, str] = {}

    def spell(self, key: str, result: Type, *arguments: Code | str) -> Code:
        first = arguments[0] if arguments else ""
        if isinstance(first, Code) and f"{key} {first.type.name}" in self.templates:
            key = f"{key} {first.type.name}"
        text = self.templates[key].format(*arguments)
        return Code(text, result, self.bindings.get(key, Binding.ATOM))

    def literal(self, value: object, kind: Type) -> Code:
        if kind.item:
            items = value.tolist() if hasattr(value, "tolist") else value
            assert isinstance(items, list | tuple)
            return self.sequence(kind, [self.literal(item, kind.item) for item in items])
        if value is None:
            return Code("null", kind)
        if kind == STR:
            return Code(self.text(str(value)), kind, value=str(value))
        assert isinstance(value, int | float)
        plain = {BOOL: bool, INT: int, FLOAT: float}[kind](value)
        text = self.fraction(plain) if kind == FLOAT else json.dumps(plain)
        return Code(text, kind, Binding.SIGN if plain < 0 else Binding.ATOM, plain)

    def text(self, value: str) -> str:
        """JSON's escapes mean the same in every language, and leave the file plain ASCII."""
        return json.dumps(value)

    def fraction(self, value: float) -> str:
        return repr(value)

    def variable_name(self, name: str) -> str:
        spelt = self.member_name(name.strip(" _") or "index")
        return f"{spelt}_" if spelt in self.reserved else spelt

    def comments(self, lines: Sequence[str]) -> list[str]:
        return [
            f"{self.comment} {line}".rstrip()
            for text in lines
            for line in text.splitlines() or [""]
        ]

    def block(self, header: str, body: Sequence[str]) -> list[str]:
        return [header, *(line and f"\t{line}" for line in body), *self.block_end]

    @abstractmethod
    def member_name(self, name: str) -> str: ...

    @abstractmethod
    def function_name(self, name: str) -> str: ...

    @abstractmethod
    def record_name(self, name: str) -> str: ...

    @abstractmethod
    def type_name(self, kind: Type) -> str: ...

    @abstractmethod
    def sequence(self, kind: Type, items: Sequence[Code]) -> Code: ...

    @abstractmethod
    def declaration(self, name: str, value: Code, is_changed: bool) -> str: ...

    @abstractmethod
    def counted_loop(self, name: str, bounds: Sequence[Code], is_end_fixed: bool) -> str:
        """The head of a loop over `range(*bounds)`."""

    @abstractmethod
    def constant(self, name: str, value: Code) -> str: ...

    @abstractmethod
    def function(
        self,
        name: str,
        about: Sequence[str],
        parameters: Sequence[Variable],
        result: Type,
        body: Sequence[str],
    ) -> list[str]: ...

    @abstractmethod
    def record(self, name: str, about: Sequence[str], fields: Sequence[Variable]) -> list[str]: ...
