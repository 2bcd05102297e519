"""A recipe's settings as the public members of a port, and the lines that check and ramp them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from dunlab.formats.ports.languages.target import Target
from dunlab.formats.ports.translator.language import pascal_case
from dunlab.formats.ports.translator.types import BOOL, FLOAT, INT, STR, Code, Type, type_of
from dunlab.generators.example.carving import Example
from dunlab.generators.record import Generator
from dunlab.model.own_pieces import FIELDS, OwnRule, own_rules
from dunlab.model.pieces import Faces
from dunlab.model.settings import Aspect, Param, Value, is_long_text
from dunlab.recipes.recipe import Recipe
from dunlab.recipes.stack import Stack

_PIECES = (
    "Your own pieces. Each has a name, and may have where, least, most, weight, cost, group, "
    "spacing, min_depth, max_depth, blocks and faces. Its letter stands for it in a drawing."
)
_PIECES_ON_FLOORS = ' It is on every floor, or on its floors, such as "2..last".'
_COUNT = "How many floors a dungeon has (1 to 100)."
_LAST = "The last floor's settings. Those above are the first floor's, and the others lie between."
_ALWAYS_WRITTEN = ("name", "where", "least", "most", "letter")
# A plug-in's setting may not take the name of another public member.
_TAKEN = re.compile(
    "areas?|area_at|choice|core|default_seed|entity|entities|error|faces|floor_(below|count|number)"
    "|generate|in_layout|make_floor|map_(width|height)|number|own_piece|point|seed_number|tile(_at)?"
    "|last_.*|.*_mode"
)


def ported_settings(generator: Generator) -> dict[str, Type]:
    """The type of each setting that decides tiles or entities."""
    params = (each for each in generator.params.values() if each.aspect <= Aspect.FURNITURE)
    types = {each.name: type_of(each.default) or STR for each in params}
    return types | {"pieces": Type("tuple", Type("record", record=OwnRule))}


def member_name(param: Param, target: Target, prefix: str = "") -> str:
    """A choice has a suffix, which keeps `start` and `exit` clear of the results."""
    name = f"{param.name}_mode" if param.choices else param.name
    if not param.choices and (_TAKEN.fullmatch(name) or name in target.reserved):
        name += "_setting"
    return target.public_name(prefix + name)


def has_example(generator: Generator) -> bool:
    return generator.settings is Example


@dataclass(frozen=True)
class Members:
    recipe: Recipe
    stack: Stack | None
    target: Target

    def declarations(self) -> list[str]:
        target, lines = self.target, self.target.seed_member(self.recipe.seed)
        for param in self._params():
            about = _PIECES + _PIECES_ON_FLOORS * bool(self.stack)
            about = about if param.name == "pieces" else _about(param)
            lines += ["", *target.member_comment(about)]
            if param.choices:
                lines.append(target.enum(_enum_of(param), _cases_of(param)))
            lines += self._declared(param, self._name(param), self.recipe.values[param.name])
        if self.stack:
            count = target.literal(self.stack.count, INT)
            lines += ["", *target.member_comment(_COUNT)]
            lines += target.member(target.public_name("floor_count"), "int", count.text)
        if ramped := self._ramped():
            lines += ["", *target.member_comment(_LAST)]
            for param, last in ramped:
                lines += self._declared(param, self._name(param, "last_"), last)
        return lines

    def checks(self) -> list[str]:
        """The statements that copy each member, if it is in range, to the core's settings."""
        lines = [self.target.templates["check"].format(*each) for each in self._checked()]
        return lines + [self.target.templates["check example"]] * has_example(self.recipe.record)

    def ramp(self) -> list[str]:
        """The statements that give `level` each setting of the floor that is `step` down."""
        lines = []
        for param, last in self._ramped():
            how = {INT: "ramp number", FLOAT: "ramp fraction"}.get(type_of(last) or STR, "ramp")
            lines.append(
                self.target.templates[how].format(self._name(param), self._name(param, "last_"))
            )
        return lines

    def _params(self) -> Iterator[Param]:
        for name in ported_settings(self.recipe.record):
            if self.stack or name != "drawing_floors":
                yield self.recipe.params[name]

    def _ramped(self) -> list[tuple[Param, Value]]:
        ported, to = ported_settings(self.recipe.record), self.stack.to if self.stack else ()
        return [(self.recipe.params[name], last) for name, last in to if name in ported]

    def _name(self, param: Param, prefix: str = "") -> str:
        return member_name(param, self.target, prefix)

    def _declared(self, param: Param, name: str, value: Value) -> list[str]:
        target, kind = self.target, type_of(value) or STR
        if param.name == "pieces":
            return target.pieces_member([*map(self._piece, own_rules(self.recipe.settings))])
        if param.choices:
            case = dict(zip(param.choices, _cases_of(param), strict=True))[str(value)]
            return target.member(name, _enum_of(param), target.enum_case(_enum_of(param), case))
        if is_long_text(param) and value:
            # Each row has a line of its own, so that a drawing can be read.
            return target.text_member(
                name, [target.text(f"{row}\n") for row in str(value).splitlines()]
            )
        return target.member(name, kind.name, target.literal(value, kind).text)

    def _piece(self, rule: OwnRule) -> dict[str, str]:
        """A piece's fields, but for those that have their defaults."""
        fields = {
            name: self.target.literal(value, type_of(value) or STR).text
            for name, value in rule._asdict().items()
            if name in _ALWAYS_WRITTEN or (name in FIELDS and value != FIELDS[name].default)
        }
        if rule.faces in (Faces.WALL, Faces.OUT):
            fields["faces"] = self.target.enum_case("Faces", Faces(rule.faces).name.lower())
        return fields

    def _checked(self) -> Iterator[tuple[str, Code]]:
        target = self.target
        for param in (each for each in self._params() if each.name != "pieces"):
            kind = type_of(param.default) or STR
            member = target.templates["own"].format(self._name(param))
            name = target.text(self._name(param))
            if param.choices:
                choices = target.literal(tuple(param.choices), Type("tuple", STR))
                value = target.spell("checked choice", STR, name, member, choices)
            elif param.is_number:
                low, high = (target.literal(each, kind) for each in (param.low, param.high))
                value = target.spell(f"checked {kind.name}", kind, name, member, low, high)
            else:
                value = target.spell(
                    f"checked {'switch' if kind == BOOL else 'text'}", kind, name, member
                )
            yield target.variable_name(param.name), value


def _about(param: Param) -> str:
    """A setting in the app's words, so that a slider or a menu can be matched to its member."""
    limits = f" ({param.low:g} to {param.high:g})" if param.is_number else ""
    choices = "".join(f" {name.title()}: {label.lower()}." for name, label in param.choices.items())
    return " ".join(f"{param.label}{limits}. {param.help}{choices}".split())


def _enum_of(param: Param) -> str:
    return f"{pascal_case(param.name)}Choice"


def _cases_of(param: Param) -> dict[str, str]:
    """A name in snake case for each choice, whatever text a plug-in's choices have."""
    words = [re.sub("[^a-z0-9]+", "_", choice.lower()).strip("_") for choice in param.choices]
    are_names = len(set(map(pascal_case, words))) == len(words) and all(
        map(str.isidentifier, words)
    )
    names = words if are_names else [f"choice_{n}_{word}" for n, word in enumerate(words, 1)]
    return dict(zip(names, param.choices, strict=True))
