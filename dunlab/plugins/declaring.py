"""`@dunlab.generator` and `@dunlab.stat`."""

import inspect
import linecache
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import TypeVar

from dunlab import stages
from dunlab.core.errors import DunlabError, quoted
from dunlab.core.seeds import parse_seed
from dunlab.generators.record import SPARSE, WIDE, Generator, preset
from dunlab.model.settings import Aspect, Settings, declared_in
from dunlab.model.stats import Stat, Topic, meaning_of
from dunlab.plugins.admission import admit
from dunlab.plugins.calling import carve, checked_stat, fault

_Class = TypeVar("_Class", bound=type[Settings])
_Measure = TypeVar("_Measure", bound=Callable[..., object])

_NAME = re.compile("[a-z][a-z0-9_]{0,39}")
# A setting is also a part of a link, a flag and a keyword argument, beside these.
TAKEN_NAMES = frozenset(
    """v end generator seed seeds pins page overlay rules rule stat stats picture workers executor
    count highest lowest change against over lock unlock budget min_pass format output tile_size
    floors to on_floor source plugin help version carve""".split()  # noqa: SIM905
)
_TABLE_COLUMNS = ("seed", "floor", "passed", "outcome")


def generator(
    name: str, *, presets: Mapping[str, Mapping[str, object]] | None = None
) -> Callable[[_Class], _Class]:
    """Make a `Settings` class with a `carve(width, height, rng)` method a generator.

    `presets` gives named settings to start from, each perhaps with a seed.
    """
    if not isinstance(name, str):
        raise DunlabError('A generator needs its name, as in @dunlab.generator("hall").')
    _check_name("A generator", name)
    file, line = _callers_place()

    def declare(settings: _Class) -> _Class:
        _check_class(settings)
        # The stages' own defaults are the tutorial's, for a map too small to judge an idea on.
        for setting, default in (WIDE | SPARSE).items():
            if not hasattr(settings, setting):
                setattr(settings, setting, default)
        summary = meaning_of(settings) or "A generator from a plug-in."
        record = Generator(
            name,
            label=name.replace("_", " ").capitalize(),
            summary=summary,
            more_floor="Raise `width` and `height`, or change the generator's own settings.",
            settings=settings,
            carve=carve,
            stages=stages.usual(),
            presets={title: preset(summary, values) for title, values in (presets or {}).items()},
            origin=file,
        )
        _check_settings(record, line)
        for values in (dict(each.values) for each in record.presets.values()):
            parse_seed(values.pop("seed", 0))
            record.changed(record.defaults, values)
        admit(record)
        return settings

    return declare


def stat(label: str, *, costly: bool = False) -> Callable[[_Measure], _Measure]:
    """Make a function of a level a stat, under the function's name.

    A survey has a `costly` one only when it is asked for or a rule names it.
    """
    if not isinstance(label, str) or not label.strip():
        raise DunlabError('A stat needs its label, as in @dunlab.stat("Widest row").')
    file, _ = _callers_place()

    def declare(measure: _Measure) -> _Measure:
        name = measure.__name__
        _check_name("A stat", name)
        if name in _TABLE_COLUMNS:
            raise DunlabError(f"A survey has a column called {name}. Rename the stat.")
        checked = partial(checked_stat, file, measure)
        details = Topic.PLUGINS, checked, Aspect.LOOKS, costly, name.endswith("_percent")
        admit(Stat(name, label.strip(), meaning_of(measure), *details, origin=file))
        return measure

    return declare


def _callers_place() -> tuple[str, int]:
    """Where the decorator is written."""
    caller = inspect.stack(0)[2]
    return caller.filename, caller.lineno


def _check_name(subject: str, name: str) -> None:
    if not _NAME.fullmatch(name):
        raise DunlabError(
            f"{subject}'s name is a small letter, then up to 39 small letters, digits or "
            f"underscores, not {quoted(name)}."
        )


def _check_class(settings: type) -> None:
    if not (isinstance(settings, type) and issubclass(settings, Settings)):
        raise DunlabError("A generator is a class like `class Hall(dunlab.Settings):`.")
    if not callable(getattr(settings, "carve", None)):
        raise DunlabError(f"{settings.__name__} needs a method carve(self, width, height, rng).")


def _check_settings(record: Generator, decorator_line: int) -> None:
    """After a fault each setting is tried alone, to find the line of the one that is wrong."""
    settings = record.settings
    annotations = {"__annotations__": inspect.get_annotations(settings)}
    try:
        _check_params(record)
    except DunlabError:
        for name in (each for each in vars(settings) if not each.startswith("__")):
            alone = type(settings.__name__, (Settings,), {name: vars(settings)[name]} | annotations)
            try:
                _check_params(replace(record, settings=alone))
            except DunlabError as error:
                line = _line_of(name, record.origin, decorator_line)
                raise fault(record.origin, line, str(error)) from None
        raise


def _check_params(record: Generator) -> None:
    for name in declared_in(record.settings, Aspect.LAYOUT):
        _check_name("A setting", name)
        if name in TAKEN_NAMES:
            raise DunlabError(f"dunlab uses the name {name} in links or commands. Rename yours.")
    record.changed(record.defaults, {})


def _line_of(setting: str, file: str, decorator_line: int) -> int:
    """The first line after the decorator that sets the name. A notebook has no file to look in."""
    linecache.checkcache(file)
    lines = enumerate(linecache.getlines(file)[decorator_line:], decorator_line + 1)
    return next((n for n, line in lines if re.match(rf"\s+{setting} *[:=]", line)), decorator_line)
