"""Gives a command its recipe: a generator, a recipe file or a link, then a flag for each setting.

@recipe_command
def survey(source: Source, *, seeds: str = "0..999") -> int | None: ...
"""

import inspect
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

import cyclopts
from cyclopts import Parameter

from dunlab.cli.output import tell
from dunlab.core.errors import DunlabError, either, quoted, suggestion
from dunlab.core.seeds import format_seeds
from dunlab.formats.importing.loading import read_file
from dunlab.formats.importing.reading import decoded
from dunlab.formats.native.recipe_file import read_recipe_file
from dunlab.generators import GENERATORS
from dunlab.model.level import Level
from dunlab.model.settings import Param, Section, as_text, is_long_text
from dunlab.recipes.floors import build_floor, levels_of
from dunlab.recipes.links import Notices, read_link, split_link
from dunlab.recipes.presets import PRESETS, find_preset
from dunlab.recipes.recipe import Recipe
from dunlab.recipes.stack import Stack, read_ramp

_MOST_BYTES_READ = 1_000_000  # Far more than a recipe file may hold, so its reader will refuse.
_KEYWORD = inspect.Parameter.KEYWORD_ONLY
_Command = Callable[..., int | None]
_GROUPS = {group: cyclopts.Group.create_ordered(group.value) for group in Section}

_SourceArgument = Annotated[
    str, Parameter(help="A generator, a preset such as `dungeon`, a recipe file, or a quoted link.")
]
_SETTINGS_HELP = "Changes, such as `--seed 7`. Add `--help` after a generator to list them."
_SettingFlags = Annotated[str, Parameter(help=_SETTINGS_HELP, allow_leading_hyphen=True)]
FloorsFlag = Annotated[
    str | None, Parameter(help="How many floors. Each starts where the one above ends.")
]
Repeated = Annotated[Sequence[str], Parameter(show_default=False)]
ToFlag = Annotated[
    Repeated,
    Parameter(help="A setting's value on the last floor, such as `density=0.55`. May be repeated."),
]


@dataclass(frozen=True)
class Source:
    recipe: Recipe
    rules: tuple[str, ...] = ()  # from a recipe file or a link
    stack: Stack | None = None
    on_floor: int | None = None  # from a link that opens on one floor of its stack
    has_seed_flag: bool = False

    def with_floors(self, floors: str | None, to: Sequence[str]) -> "Source":
        """`--floors` replaces the count of a file or a link, and `--to` adds to its ramp."""
        if floors is None and not self.stack:
            if to:
                raise DunlabError("--to gives the last floor's settings, so it needs --floors.")
            return self
        old = self.stack or Stack()
        ramp = {**dict(old.to), **{k: v for text in to for k, v in read_ramp(text).items()}}
        stack = Stack.of(self.recipe, old.count if floors is None else floors, ramp)
        return replace(self, stack=stack, on_floor=self.on_floor if floors is None else None)

    def levels(self) -> Iterable[Level]:
        if self.stack and self.on_floor:
            return [build_floor(self.recipe, self.stack, self.on_floor)]
        return levels_of(self.recipe, self.stack)

    def seeds(self, typed: str | None, otherwise: str) -> str:
        """The seeds of `--seeds`, or else that of `--seed`, or else `otherwise`."""
        if typed is None:
            return format_seeds([self.recipe.seed]) if self.has_seed_flag else otherwise
        if self.has_seed_flag:
            tell("warning: --seed is passed over, as --seeds is given.")
        return typed


def existing_file(text: str) -> Path | None:
    """The text may be a link, which can be too long for `Path.exists`, but not for `os.path`."""
    name = os.path.expanduser(text)  # noqa: PTH111
    return Path(name) if os.path.exists(name) else None  # noqa: PTH110


def read_source(text: str) -> Source:
    """A generator's name, the path of a recipe file, a preset's name or a link, in that order."""
    if text.lower() in GENERATORS:
        return Source(Recipe.of(text.lower()))
    if path := existing_file(text):
        with path.open("rb") as file:
            return Source(*read_recipe_file(file.read(_MOST_BYTES_READ)))
    if preset := find_preset(text):
        return Source(preset)
    if "=" not in text:
        names = [*GENERATORS, *(name.lower().replace(" ", "-") for name in PRESETS)]
        hint = suggestion(text, names) or " For a generator of your own, add --plugin FILE."
        raise DunlabError(
            f"{quoted(text)} is not a generator ({either(GENERATORS)}), a preset, a link, or a "
            f"file that exists.{hint}"
        )
    recipe, remarks, stack, on_floor = read_link(text)
    for remark in remarks:
        tell(f"warning: {remark}")
    return Source(recipe, (split_link(text, Notices()).get("rules", ""),), stack, on_floor)


def recipe_command(command: _Command) -> cyclopts.App:
    """`command` takes a `Source`, then its own options by keyword."""
    options = list(inspect.signature(command).parameters.values())[1:]
    app = cyclopts.App(command.__name__, help=inspect.getdoc(command), group_commands="Generators")

    def for_generator(name: str) -> _Command:
        source = Source(Recipe.of(name))

        def run(**given: Any) -> int | None:
            own = {item.name: given.pop(item.name) for item in options if item.name in given}
            return command(_changed(source, given), **own)

        return _signed(run, [*options, *_setting_flags(source.recipe)], command)

    def for_file_or_link(source: _SourceArgument, /, *settings: _SettingFlags, **own: Any) -> Any:
        found = read_source(source)
        if found.stack and not any(item.name == "floors" for item in options):
            tell(f"warning: {command.__name__} looks at lone levels, so it passes over the floors.")
        parser = cyclopts.App(
            default_command=_signed(lambda **given: given, _setting_flags(found.recipe)),
            result_action="return_value",
        )
        try:
            given = parser(settings, print_error=False, exit_on_error=False)
        except cyclopts.CycloptsError as error:
            raise DunlabError(str(error)) from None
        return command(_changed(found, given), **own)

    for order, (name, model) in enumerate(GENERATORS.items()):
        app.command(for_generator(name), name=name, help=model.summary, sort_key=order)
    *positional, _ = inspect.signature(for_file_or_link).parameters.values()
    app.default(_signed(for_file_or_link, [*positional, *options], command))
    return app


def _changed(source: Source, given: Mapping[str, str | bool]) -> Source:
    params = source.recipe.params
    texts = {
        name: decoded(read_file(Path(str(path)).expanduser())) if path else ""
        for name, path in given.items()
        if name in params and is_long_text(params[name])
    }
    recipe = source.recipe.replace(**{**given, **texts})
    for name in texts:
        if given[name] and not (texts[name].strip() and recipe.values[name]):
            raise DunlabError(f"{given[name]}, given as --{name}, is empty.")
    return replace(source, recipe=recipe, has_seed_flag="seed" in given)


def _signed(
    function: Callable[..., Any], parameters: list[inspect.Parameter], like: _Command | None = None
) -> Callable[..., Any]:
    """Cyclopts reads flags from a signature, and their help from a docstring."""
    function.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    function.__annotations__ = {item.name: item.annotation for item in parameters}
    function.__doc__ = like.__doc__ if like else None
    return function


def _flag(name: str, of_type: type, default: object, **details: Any) -> inspect.Parameter:
    annotation = Annotated[of_type, Parameter(**details)]  # type: ignore[valid-type]
    return inspect.Parameter(name, _KEYWORD, default=default, annotation=annotation)


def _setting_flags(recipe: Recipe) -> list[inspect.Parameter]:
    hint = "A whole number or a word."
    seed = _flag("seed", str, str(recipe.seed), help=hint)
    return [seed, *map(_setting_flag, recipe.params.values())]


def _setting_flag(param: Param) -> inspect.Parameter:
    # Values arrive as text, so that they are read and refused just as in a link.
    is_switch = isinstance(param.default, bool)
    takes = f"the path of a file with {param.expects}" if is_long_text(param) else param.expects
    return _flag(
        param.name,
        bool if is_switch else str,
        param.default if is_switch else as_text(param.default),
        help=param.help if is_switch else f"{param.help} Takes {takes}.",
        show_default=not param.text,
        group=_GROUPS[param.section],
    )
