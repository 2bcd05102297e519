"""Translates some functions and all that they reach, and lists the results by source file."""

import ast
import dataclasses
import inspect
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dunlab.formats.ports.portable import stand_ins
from dunlab.formats.ports.translator.expressions import Expressions
from dunlab.formats.ports.translator.language import Language, Variable
from dunlab.formats.ports.translator.plugins import PluginStatements
from dunlab.formats.ports.translator.source import (
    PACKAGE,
    SourceFile,
    class_definition,
    definition_of,
    has_call,
    home_of,
)
from dunlab.formats.ports.translator.statements import Statements
from dunlab.formats.ports.translator.types import (
    BOOL,
    FLOAT,
    INT,
    NONE,
    SETTINGS,
    STATIC,
    STR,
    Code,
    Type,
    is_named_tuple,
    type_named,
)
from dunlab.generators.record import Generator

_ZEROS = {INT: 0, FLOAT: 0.0, BOOL: False, STR: ""}


@dataclass
class _Function:
    name: str
    result: Type | None  # It is None until a function without an annotation has been read.


class Program:
    def __init__(
        self, generator: Generator, language: Language, settings: Mapping[str, Type]
    ) -> None:
        self.generator, self.language, self._settings = generator, language, settings
        self._names = {language.function_name(each.__name__) for each in stand_ins.PRIMITIVES}
        self._functions: dict[tuple[object, ...], _Function] = {}
        self._constants: dict[tuple[SourceFile, str, str], Code] = {}
        self.constant_values: dict[str, Any] = {}  # by their names in the port
        self._used_fields: dict[type, set[str]] = defaultdict(set)
        # Each file's definitions are kept by their line, to be listed in the source's order.
        self._files: dict[SourceFile, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))

    def add(self, function: Any) -> None:
        """Translate a function that the hand-written part of a port calls."""
        self._translated(inspect.unwrap(function), [])

    def lines(self) -> list[str]:
        listed: set[type] = set()
        # A record's fields may be of records that no code has touched.
        while waiting := [each for each in self._used_fields if each not in listed]:
            listed.update(waiting)
            for record in waiting:
                self._list_record(record)
        lines: list[str] = []
        for file, definitions in self._files.items():
            name = file.path.relative_to(PACKAGE) if file.is_of_dunlab else file.path.name
            about = (ast.get_docstring(file.tree) or "").splitlines()
            heading = [f"---- {Path(name).as_posix()} ----", *about]
            lines += ["", "", *self.language.comments(heading)]
            is_after_constant = False
            for _, definition in sorted(definitions.items()):
                is_constant = not any(line.startswith("\t") for line in definition)
                lines += [""] * (not (is_constant and is_after_constant)) + definition
                is_after_constant = is_constant
        return lines

    def is_of_plugin(self, function: Any) -> bool:
        """Whether it is defined in the plug-in's file or in one beside it."""
        code, origin = getattr(function, "__code__", None), self.generator.origin
        return bool(code and origin and Path(code.co_filename).parent == Path(origin).parent)

    def may_enter(self, function: Any) -> bool:
        """Only dunlab's own code and a plug-in's is translated."""
        function = inspect.unwrap(function)
        is_of_dunlab = Path(function.__code__.co_filename).is_relative_to(PACKAGE)
        return is_of_dunlab or self.is_of_plugin(function)

    def _free_name(self, name: str, file: SourceFile, spell: Any) -> str:
        """The source's name or, if that is taken, the same after its module's or its package's."""
        name, path = name.strip("_"), file.path
        if not file.is_of_dunlab:
            # The prefix keeps a plug-in's names clear of each language's and of the port's.
            name = ("MY_" if name.isupper() else "My" if name[0].isupper() else "my_") + name
        module, package = path.stem, path.parent.name
        owners = module, package, f"{package}_{module}", f"own_{len(self._names)}"
        choices = (name, *(f"{each.upper() if name.isupper() else each}_{name}" for each in owners))
        spelt: str = next(
            each for each in map(spell, choices) if each not in self._names and each.isidentifier()
        )
        self._names.add(spelt)
        return spelt

    def constant(self, name: str, value: Code, file: SourceFile) -> Code:
        file, node = home_of(name, file)
        key = file, name, value.text
        if key not in self._constants:
            spelt = self._free_name(name.upper(), file, str)
            self._constants[key], self.constant_values[spelt] = Code(spelt, value.type), value.value
            lines = self._files[file][node.lineno if node else 0]
            if node and not lines:
                lines += self.language.comments(file.comments_for(node))
            lines.append(self.language.constant(spelt, value))
        return self._constants[key]

    def zero(self, kind: Type) -> Code:
        return self.language.literal([] if kind.item else _ZEROS.get(kind), kind)

    def call(
        self, function: Any, given: Sequence[ast.expr | Code], within: Expressions, node: ast.AST
    ) -> Code:
        function = inspect.unwrap(stand_ins.STAND_INS.get(function, function))
        signature = inspect.signature(function)
        wanted = [type_named(each.annotation) for each in signature.parameters.values()]
        arguments = self._arguments(signature, wanted, given, within, node)
        known = self._translated(function, [each.type for each in arguments])
        if known.result is None:
            raise within.outside(node, "calls itself, so its result needs an annotation")
        listed = ", ".join(each.text for each in arguments if each.type != STATIC)
        return Code(f"{known.name}({listed})", known.result)

    def _arguments(
        self,
        signature: inspect.Signature,
        wanted: Sequence[Type | None],
        given: Sequence[ast.expr | Code],
        within: Expressions,
        node: ast.AST,
    ) -> list[Code]:
        """A call's arguments in order, with the defaults of those that it leaves out."""
        named = {each.arg: each.value for each in getattr(node, "keywords", ())}
        if any(map(has_call, named.values())) and len(named) > 1:
            raise within.outside(
                node, "has calls among its keywords, whose order a port may change"
            )
        kinds = {each.kind for each in signature.parameters.values()}
        if kinds & {inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD}:
            raise within.outside(node, "takes any number of arguments, which a port cannot")
        try:
            bound = signature.bind(*given, **named)
        except TypeError:
            raise within.outside(node, "has the wrong arguments for a port") from None
        bound.apply_defaults()
        arguments = []
        for value, kind in zip(bound.arguments.values(), wanted, strict=True):
            if isinstance(value, ast.expr):
                arguments.append(within.of(value, kind))
            else:
                plain = within.of(ast.Constant(value)) if not isinstance(value, Code) else value
                arguments.append(within.converted(plain, kind or plain.type, node))
        return arguments

    def _translated(self, function: Any, given: Sequence[Type]) -> _Function:
        """A function without annotations is translated for each set of types that it is given."""
        parameters = inspect.signature(function).parameters
        types = [
            type_named(each.annotation) or given[n] for n, each in enumerate(parameters.values())
        ]
        if known := self._functions.get((function, *types)):
            return known
        file, node = definition_of(function)
        reader = Statements if file.is_of_dunlab else PluginStatements
        statements = reader(self, file, function, node)
        for kind in (*types, statements.result or NONE):
            self.note_records_in(kind)
        if function in stand_ins.PRIMITIVES:
            return _Function(self.language.function_name(node.name), statements.result)
        earlier = sum(key[0] is function for key in self._functions)
        numbered = f"{node.name}_{earlier + 1}" if earlier else node.name
        name = self._free_name(numbered, file, self.language.function_name)
        known = self._functions[function, *types] = _Function(name, statements.result)
        definition = self._files[file][node.lineno]
        variables = [statements.parameter(*each) for each in zip(parameters, types, strict=True)]
        body = statements.body()
        known.result = statements.result or NONE
        about = (ast.get_docstring(node) or "").splitlines()
        definition += [""] * bool(definition) + self.language.function(
            name, about, variables, known.result, body
        )
        return known

    def note_records_in(self, kind: Type) -> None:
        if kind.item:
            self.note_records_in(kind.item)
        elif kind.record and kind.record not in self._used_fields:
            self._used_fields[kind.record] = set()
            file, _ = class_definition(kind.record)
            spelt = self._free_name(kind.record.__name__, file, self.language.record_name)
            self.language.record_names[kind.record] = spelt

    def field(self, record: type, name: str) -> Type | None:
        """A field's type. A port's record has only those of its fields that are asked for."""
        self.note_records_in(Type("record", record=record))
        if record is SETTINGS.record:
            return self._settings.get(name)
        kind = type_named(inspect.get_annotations(record).get(name, Ellipsis))
        if kind:
            self._used_fields[record].add(name)
            self.note_records_in(kind)
        return kind

    def construct(self, kind: Type, within: Expressions, node: ast.Call) -> Code:
        assert kind.record
        signature = _constructor_of(kind.record)
        wanted = [self.field(kind.record, name) for name in signature.parameters]
        if None in wanted:
            raise within.outside(node, "has a field whose type is outside the subset")
        arguments = self._arguments(signature, wanted, node.args, within, node)
        listed = ", ".join(each.text for each in arguments if each.type != STATIC)
        return self.language.spell("new", kind, self.language.record_names[kind.record], listed)

    def _list_record(self, record: type) -> None:
        language = self.language
        file, node = class_definition(record)
        if record is SETTINGS.record:
            about = ["The settings, as they were checked when the level was asked for."]
            fields = [
                Variable(language.variable_name(name), kind, (), self.zero(kind))
                for name, kind in self._settings.items()
            ]
        else:
            about, fields = (ast.get_docstring(node) or "").splitlines(), []
            given = _constructor_of(record).parameters
            for each in (each for each in node.body if isinstance(each, ast.AnnAssign)):
                name = ast.unparse(each.target)
                is_listed = name in given or name in self._used_fields[record]
                if is_listed and (kind := self.field(record, name)) and kind != STATIC:
                    initial = None if name in given else self._default(record, name, kind)
                    spelt = language.variable_name(name)
                    fields.append(Variable(spelt, kind, file.comments_for(each), initial))
        name = language.record_names[record]
        self._files[file][node.lineno] = language.record(name, about, fields)

    def _default(self, record: type, name: str, kind: Type) -> Code:
        [default] = (each.default for each in dataclasses.fields(record) if each.name == name)
        is_given = default is not dataclasses.MISSING
        return self.language.literal(default, kind) if is_given else self.zero(kind)


def _constructor_of(record: type) -> inspect.Signature:
    """A named tuple takes all its fields, and a dataclass those that have no default."""
    signature = inspect.signature(record)
    if is_named_tuple(record):
        return signature
    required = [each for each in signature.parameters.values() if each.default is each.empty]
    return signature.replace(parameters=required)
