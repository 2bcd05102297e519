"""A recipe and its rules as TOML, to keep in a game's repository."""

import itertools
import re
import tomllib
from collections.abc import Iterable

import tomli_w

from dunlab.core.errors import DunlabError, either, quoted
from dunlab.formats.importing.reading import check_file_size, check_version, decoded
from dunlab.generators import GENERATORS
from dunlab.recipes.recipe import Recipe
from dunlab.recipes.stack import Stack

FORMAT_VERSION = 1
LARGEST_RECIPE_FILE = 600_000
_MOST_DOTS = 2_000  # in a line. tomllib's work grows with the square of a dotted name's length.
_TITLE = "# A dunlab recipe: every setting of a level, and the rules that a good one meets.\n"


def write_recipe_file(
    recipe: Recipe, rules: Iterable[object] = (), stack: Stack | None = None
) -> bytes:
    """One setting a line, grouped as in the app, so that a change is a one-line diff."""
    head = {"version": FORMAT_VERSION, "generator": recipe.generator, "seed": recipe.seed}
    lines = [line.strip() for rule in rules for line in str(rule).splitlines() if line.strip()]
    blocks = [_TITLE + tomli_w.dumps(head), tomli_w.dumps({"rules": lines})]
    if stack:
        ramp = "".join(f"to.{tomli_w.dumps({name: value})}" for name, value in stack.to)
        blocks.append(f"# Floors, and the last one's settings\nfloors = {stack.count}\n{ramp}")
    values = recipe.values
    for group, params in itertools.groupby(recipe.params.values(), lambda param: param.section):
        table = {param.name: values[param.name] for param in params}
        if table.get("pieces"):  # Tables must come last, or they would take in what follows.
            del table["pieces"]
        blocks.append(f"# {group}\n" + tomli_w.dumps(table, multiline_strings=True))
    return "\n".join(filter(None, [*blocks, str(values["pieces"])])).encode()


def read_recipe_file(data: bytes) -> tuple[Recipe, tuple[str, ...], Stack | None]:
    """The recipe, its rules as typed, and its floors. A setting left out takes its default."""
    check_file_size(len(data), LARGEST_RECIPE_FILE)
    fields = _fields(decoded(data))
    check_version(fields.pop("version", FORMAT_VERSION), FORMAT_VERSION)
    rules = fields.pop("rules", [])
    rules = rules.splitlines() if isinstance(rules, str) else rules
    if not isinstance(rules, list) or not all(isinstance(rule, str) for rule in rules):
        raise DunlabError('rules must be a list of texts, such as ["route_length >= 60"].')
    count, to = fields.pop("floors", None), fields.pop("to", None)
    if count is None and to is not None:
        raise DunlabError("to gives the last floor's settings, so it needs a line like floors = 5.")
    recipe = _recipe_from(fields)
    if isinstance(to, dict):
        to = {_tidy_name(name): value for name, value in to.items()}
        _refuse_switched_numbers(recipe, to)
    stack = None if count is None else Stack.of(recipe, count, to)
    return recipe, tuple(rule.strip() for rule in rules if rule.strip()), stack


def _recipe_from(fields: dict[str, object]) -> Recipe:
    """A recipe from the `generator`, the `seed` and the settings in a file."""
    settings = dict(fields)
    if "generator" not in settings:
        raise DunlabError(f"The recipe must name its generator: {either(GENERATORS)}.")
    generator = str(settings.pop("generator")).strip().lower()
    _refuse_switched_numbers(Recipe.of(generator), settings)
    return Recipe.of(generator, **settings)


def _refuse_switched_numbers(recipe: Recipe, settings: dict[str, object]) -> None:
    for name, param in recipe.params.items():
        if param.is_number and isinstance(settings.get(name), bool):  # pydantic would take 0 or 1.
            raise DunlabError(f"{name} must be {param.expects}, not true or false.")


def _tidy_name(typed: str) -> str:
    return typed.strip().lower().replace("-", "_")


def _fields(text: str) -> dict[str, object]:
    lines = text.split("\n")
    if max(line.count(".") for line in lines) > _MOST_DOTS:
        raise DunlabError(f"A line of a recipe file has at most {_MOST_DOTS:,} dots.")
    try:
        table = tomllib.loads(text)
    except RecursionError:
        raise DunlabError("The recipe file is nested too deeply.") from None
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"\(at line (\d+), column \d+\)$", str(error))
        line = f" The line reads {quoted(lines[int(place[1]) - 1])}." if place else ""
        raise DunlabError(
            f"The recipe file is not valid TOML: {error}.{line} "
            'Write each setting once, as density = 0.45 or theme = "cave".'
        ) from None
    fields: dict[str, object] = {}
    for typed, value in table.items():
        name = _tidy_name(typed)
        if name in fields:
            raise DunlabError(f"The recipe file gives {quoted(name)} twice.")
        if isinstance(value, dict) and name not in ("to", "pieces"):
            raise DunlabError(f"A recipe file has no sections. Remove the heading {quoted(typed)}.")
        fields[name] = value
    return fields
