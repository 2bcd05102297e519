"""A port is one source file that makes a recipe's levels inside a game.

Its core is translated from dunlab's own Python, starting at the functions in `portable`. Round that
goes what is written by hand for each of the `languages`: the public members and a few primitives.
"""

import re
import textwrap
from collections.abc import Iterator, Mapping
from functools import lru_cache

from dunlab.core.errors import DunlabError, either, quoted
from dunlab.core.seeds import word_number
from dunlab.formats.ports.languages.csharp import CSharp
from dunlab.formats.ports.languages.gdscript import Godot3, Godot4
from dunlab.formats.ports.languages.javascript import JavaScript
from dunlab.formats.ports.languages.target import Target
from dunlab.formats.ports.members import Members, has_example, ported_settings
from dunlab.formats.ports.portable import checks, floors, levels
from dunlab.formats.ports.portable.plugin_stand_ins import own_floor
from dunlab.formats.ports.translator.program import Program
from dunlab.formats.ports.translator.source import NotPortableError
from dunlab.formats.ports.translator.wrapping import LINE_LENGTH, wrapped
from dunlab.generators.record import Generator
from dunlab.model.ways import solution_of
from dunlab.recipes import stack as ramps
from dunlab.recipes.links import write_link
from dunlab.recipes.recipe import Recipe
from dunlab.recipes.stack import Stack, write_ramp
from dunlab.stages.looks import looks_seed

LANGUAGES: Mapping[str, type[Target]] = {
    "godot3-script": Godot3,
    "godot4-script": Godot4,
    "csharp": CSharp,
    "javascript": JavaScript,
}

# The hand-written part of every port calls these, and that of a port with floors the others too.
_CALLED = (
    *(levels.make_level, levels.point_of, levels.read_tile, levels.read_layout, levels.read_area),
    *(levels.read_surface, levels.list_entities, levels.list_areas, word_number),
    *(checks.completed_piece, checks.fault_in),
)
_CALLED_IN_BROWSERS = (looks_seed, levels.read_look, levels.read_tenths, solution_of)
_CALLED_FOR_FLOORS = (
    floors.lay_out_numbered,
    *(ramps.ramped_number, ramps.ramped_fraction, ramps.is_past_halfway),
)
_PLACEHOLDER = re.compile(r"(?m)^([\t ]*)\{\{(\w+)\}\}\n|\{\{(\w+)\}\}")


@lru_cache(maxsize=64)
def why_no_port(generator: Generator) -> str:
    """A sentence that names the line of a plug-in that cannot be ported. It is empty if none."""
    try:
        if generator.origin:
            Program(generator, JavaScript(), ported_settings(generator)).add(own_floor)
    except NotPortableError as error:
        return (
            f"The {generator.name} generator has no port. {error} Its maps can still be exported."
        )
    return ""


def has_port(generator: Generator) -> bool:
    return not why_no_port(generator)


def port(recipe: Recipe, language: str, stack: Stack | None = None) -> dict[str, bytes]:
    """The source file, by name, with the recipe's seed, settings and floors as its defaults."""
    if language not in LANGUAGES:
        raise DunlabError(f"A port's language is {either(LANGUAGES)}, not {quoted(language)}.")
    if reason := why_no_port(recipe.record):
        raise DunlabError(reason)
    target, members = LANGUAGES[language](), Members(recipe, stack, LANGUAGES[language]())
    name = target.file_name(recipe.generator)
    making = target.making_floor if stack else target.making_level
    names = {"file": name, "class": name.split(".")[0], "make": making}
    ramp = _tidy(target, members.ramp())
    parts = {
        "settings": _tidy(target, members.declarations()),
        "checks": _tidy(target, members.checks()),
        "floors": _filled(target.part("floors"), names | {"ramp": ramp}) if stack else "",
        "core": _core(recipe.record, type(target), bool(stack)),
    }
    example = "Example. Save it as a file of its own.\n\n" + _filled(target.part("example"), names)
    sections = (
        "\n".join(_header(recipe, stack, target)) + "\n",
        _filled(target.part("level"), names | parts),
        "\n".join(target.comments(example.splitlines())) + "\n",
    )
    return {name: "\n".join(sections).encode()}


@lru_cache(maxsize=64)
def _core(generator: Generator, language: type[Target], has_floors: bool) -> str:
    target = language()
    program = Program(generator, target, ported_settings(generator))
    more = _CALLED_IN_BROWSERS if language is JavaScript else ()
    for function in (*_CALLED, *more, *(_CALLED_FOR_FLOORS if has_floors else ())):
        program.add(function)
    if has_example(generator):
        program.add(checks.fault_in_example)
    return target.part("primitives") + _tidy(target, program.lines())


def _tidy(target: Target, lines: list[str]) -> str:
    """The lines as text, short enough to stay so when a template indents them."""
    short = wrapped(lines, target.comment, target.continuation, LINE_LENGTH - 8)
    return "".join(f"{target.indented(line)}\n" for line in short)


def _filled(template: str, parts: Mapping[str, str]) -> str:
    """Put each part in its `{{place}}`. It is one pass, so a user's text is never taken for one."""

    def part_for(place: re.Match[str]) -> str:
        indent, lines, word = place.groups()
        return parts[word] if word else re.sub(r"(?m)^(?=.)", indent, parts[lines])

    return _PLACEHOLDER.sub(part_for, template)


def _header(recipe: Recipe, stack: Stack | None, target: Target) -> Iterator[str]:
    about = (
        f"dunlab's {recipe.generator} generator for {target.engine}. For any seed it gives the "
        "same tiles, surfaces, entities and areas as dunlab. The settings and the results come "
        "first. The core after them is translated from dunlab's Python, and there is an example "
        "at the end."
    )
    view = {}
    if stack:
        about += f" For a dungeon's floors, see {target.public_name('make_floor')}."
        view = {"floors": str(stack.count), **({"to": write_ramp(stack.to)} if stack.to else {})}
    yield from target.comments(textwrap.wrap(about, LINE_LENGTH - 4))
    link = f"?{write_link(recipe, view)}"
    yield from target.comments(["", "To see these settings, add this to dunlab's address:", link])
