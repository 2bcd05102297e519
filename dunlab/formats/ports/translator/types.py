"""The types of the subset, and `Code`, which is a translated expression with its type."""

import dataclasses
import types
import typing
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np

from dunlab.core.arrays import Bytes, Ints, Longs, Mask
from dunlab.core.rng import Seed64, Stream
from dunlab.model.settings import Settings


@dataclass(frozen=True)
class Type:
    name: str
    item: "Type | None" = None  # of an array, a tuple or a list
    record: type | None = None

    def __str__(self) -> str:
        if self.name in ("tuple", "list"):
            return f"{self.name} of {self.item}"
        return self.record.__name__ if self.record else self.name


INT, FLOAT, BOOL, STR = Type("int"), Type("float"), Type("bool"), Type("str")
SEED, STREAM, NONE = Type("seed"), Type("stream"), Type("None")
# Ports have one kind of array of numbers, however many bits an item has in Python.
NUMBERS, MASK = Type("numbers", INT), Type("mask", BOOL)
SETTINGS = Type("record", record=Settings)
# A module, a function, a class or the generator is known while translating, and gone afterwards.
STATIC = Type("static")

_NAMED: list[tuple[Any, Type]] = [
    *((int, INT), (float, FLOAT), (bool, BOOL), (str, STR), (None, NONE)),
    *((Seed64, SEED), (Stream, STREAM), (Mask, MASK)),
    *((Bytes, NUMBERS), (Ints, NUMBERS), (Longs, NUMBERS)),
    # Code that reads the settings of several stages has no one class to name.
    *((Any, SETTINGS), ("Generator", STATIC)),
]


def is_named_tuple(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, tuple) and hasattr(value, "_fields")


def type_named(annotation: object) -> Type | None:
    """The type that an annotation stands for, or None if the subset has none."""
    for known, found in _NAMED:
        if annotation == known:
            return found
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin in (list, tuple):
        items = {type_named(each) for each in arguments if each is not Ellipsis}
        item = items.pop() if len(items) == 1 else None
        return item and Type(origin.__name__, item)
    if origin in (types.UnionType, typing.Union) and arguments[1:] == (types.NoneType,):
        optional = type_named(arguments[0])
        return optional if optional and optional.record else None
    if isinstance(annotation, type) and issubclass(annotation, Settings):
        return SETTINGS
    if isinstance(annotation, type) and (
        is_named_tuple(annotation) or dataclasses.is_dataclass(annotation)
    ):
        return Type("record", record=annotation)
    return None


def type_of(value: object) -> Type | None:
    """The type of a constant, or None if it can only be looked into while translating."""
    for kind, found in ((bool, BOOL), (int, INT), (float, FLOAT), (str, STR)):
        if isinstance(value, kind):
            return found
    if isinstance(value, np.ndarray) and value.ndim == 1:
        return {"b": MASK, "i": NUMBERS, "u": NUMBERS}.get(value.dtype.kind)
    if type(value) in (tuple, list):
        items = set(map(type_of, typing.cast(list[object], value)))
        item = items.pop() if len(items) == 1 else None
        return item and Type(type(value).__name__, item)
    return None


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
