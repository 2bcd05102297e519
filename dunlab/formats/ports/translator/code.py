"""A translated expression, which knows its type and when it needs brackets."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from dunlab.formats.ports.translator.types import Type


class Binding(IntEnum):
    """How tightly an expression holds together. The order is safe in every language."""

    CHOICE = 1
    OR = 2
    AND = 3
    NOT = 4
    COMPARISON = 5
    BITS = 6
    SUM = 7
    PRODUCT = 8
    SIGN = 9
    ATOM = 10


@dataclass(frozen=True)
class Code:
    text: str
    type: Type
    binding: Binding = Binding.ATOM
    value: Any = None  # what it stands for, if it is a literal or is static

    def at_least(self, binding: int) -> str:
        return self.text if self.binding >= binding else f"({self.text})"

    def __format__(self, spec: str) -> str:
        """In a template, `{0:atom}` puts brackets round an argument that is no atom."""
        return self.at_least(Binding[spec.upper()]) if spec else self.text
