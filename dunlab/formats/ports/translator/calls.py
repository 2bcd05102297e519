"""Translates calls: of built-in functions, of methods, and of the source's own functions."""

import ast
import inspect
import math
from functools import reduce
from typing import TYPE_CHECKING

from dunlab.formats.ports.translator.code import Code
from dunlab.formats.ports.translator.types import (
    BOOL,
    FLOAT,
    INT,
    NONE,
    SETTINGS,
    STATIC,
    STR,
    Type,
    type_named,
)

if TYPE_CHECKING:
    from dunlab.formats.ports.translator.expressions import Expressions

# Each method of text takes this many texts, and gives this type.
_TEXT_METHODS = {
    "strip": (0, STR),
    "lower": (0, STR),
    "replace": (2, STR),
    "startswith": (1, BOOL),
    "find": (1, INT),
    "split": (1, Type("list", STR)),
}


def translate_call(within: "Expressions", node: ast.Call) -> Code:
    if isinstance(node.func, ast.Attribute):
        owner = within.of(node.func.value)
        if owner.type not in (STATIC, SETTINGS):
            return _method(within, owner, node.func.attr, node)
        callee = within.member(owner, node.func).value
        if owner.type == SETTINGS and inspect.isfunction(callee):
            return within.program.call(callee, [owner, *node.args], within, node)
    else:
        callee = within.of(node.func).value
    if callee in (min, max, abs, len, int, float, bool, ord, math.sqrt, math.floor):
        return _built_in(within, callee.__name__, node)
    if (kind := type_named(callee)) and kind.record:
        return within.program.construct(kind, within, node)
    if not inspect.isfunction(inspect.unwrap(callee)) or not within.program.may_enter(callee):
        raise within.outside(node.func, "is not among the functions of the subset")
    return within.program.call(callee, node.args, within, node)


def _built_in(within: "Expressions", name: str, node: ast.Call) -> Code:
    spell = within.language.spell
    if node.keywords or (len(node.args) > 1) != (name in ("min", "max")) or not node.args:
        raise within.outside(node)
    if name in ("min", "max"):
        values = within.alike([*map(within.number, node.args)], node)
        return reduce(lambda one, other: spell(name, one.type, one, other), values)
    [argument] = node.args
    if name == "bool":
        return within.condition(argument)
    if name in ("float", "sqrt", "floor"):
        value = within.of(argument, FLOAT)
        return value if name == "float" else spell(name, INT if name == "floor" else FLOAT, value)
    value = within.number(argument) if name == "abs" else within.of(argument)
    if name == "int" and value.type == INT:
        return value
    is_allowed = {
        "abs": True,
        "int": value.type in (BOOL, FLOAT, STR),
        "len": value.type == STR or value.type.item is not None,
        "ord": value.type == STR,
    }
    if not is_allowed[name]:
        raise within.outside(node)
    return spell(name, value.type if name == "abs" else INT, value)


def _method(within: "Expressions", owner: Code, name: str, node: ast.Call) -> Code:
    spell, count = within.language.spell, len(node.args)
    if node.keywords:
        raise within.outside(node)
    if owner.type == STR and name in _TEXT_METHODS and count == _TEXT_METHODS[name][0]:
        texts = (within.of(each, STR) for each in node.args)
        return spell(name, _TEXT_METHODS[name][1], owner, *texts)
    if owner.type.item and name == "copy" and count == 0:
        return spell(name, owner.type, owner)
    if owner.type.name == "list" and name == "pop" and count == 0 and owner.type.item:
        return spell(name, owner.type.item, owner)
    is_removal = name == "remove" and owner.type.item in (INT, STR)
    if owner.type.name == "list" and (is_removal or name in ("append", "extend")) and count == 1:
        wanted = owner.type if name == "extend" else owner.type.item
        return spell(name, NONE, owner, within.of(node.args[0], wanted))
    raise within.outside(node)
