"""A setting is declared once; sliders, links, flags, the tuner and the docs read it from here."""

import inspect
import math
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum
from functools import cache
from typing import Annotated, Any, NoReturn, cast

from dunlab.core.errors import DunlabError, either, quoted

Value = bool | int | float | str

_COLOUR = re.compile("#?[0-9a-fA-F]{6}")
_DECIMAL = re.compile(r"[+-]?(?:[0-9]++[.,]?[0-9]*+|[.,][0-9]++)\s*+%?")


class Section(StrEnum):
    """Where a control is shown. All but `MAIN` are folded away."""

    MAIN = "Shape"
    SIZE = "Map size"
    SHAPE = "Finer shape"
    SURFACES = "Water, lava, chasms and grass"
    PATHS = "Connections, start and exit"
    FURNITURE = "Furniture"
    COUNTS = "Furniture counts"
    LOOK = "Look"
    OWN = "Your own"  # texts, which have an editor and no control


class Aspect(IntEnum):
    """What a stage decides. No stage changes an aspect that comes before its own."""

    SIZE = 1
    LAYOUT = 2  # with the start, the exit and the route's length
    FURNITURE = 3
    LOOKS = 4


@dataclass(frozen=True)
class Text:
    """A kind of setting that is written rather than picked. A flag takes the path of a file."""

    expects: str
    tidy: Callable[[str, object], str]  # of the setting's name and what was given; may refuse it


@dataclass(frozen=True)
class Words(Text):
    """A text so short that a flag and a link hold it as it is."""


@dataclass(frozen=True)
class Param:
    """A number has `low` and `high`. With no `choices` or `text`, it is a switch or a colour."""

    default: Value
    label: str
    help: str
    section: Section
    low: float | None = None
    high: float | None = None
    step: float = 1
    choices: Mapping[str, str] = field(default_factory=dict)  # value: label
    needs: tuple[str, Value] | None = None  # It has no effect unless that setting has that value.
    name: str = ""
    aspect: Aspect = Aspect.LAYOUT  # that of the stage which reads it
    stops: tuple[int, ...] = ()  # the slider's notches, for a range too vast for even ones
    text: Text | None = None

    @property
    def is_number(self) -> bool:
        return self.low is not None

    @property
    def is_share(self) -> bool:
        return isinstance(self.default, float) and self.high == 1

    @property
    def expects(self) -> str:
        """The allowed values, in words."""
        if self.text:
            return self.text.expects
        if self.choices:
            return either(self.choices)
        if isinstance(self.default, bool):
            return "true or false"
        if isinstance(self.default, str):
            return "a colour such as 33aa77"
        whole = "whole " if isinstance(self.default, int) else ""
        return f"a {whole}number from {self.low:g} to {self.high:g}"

    def from_text(self, text: str) -> str:
        """Tidy typed text for validation: any case, and `0,45` or `45%` for 0.45."""
        text = text.strip().lower()
        if not (isinstance(self.default, float) and _DECIMAL.fullmatch(text)):
            return text
        text = text.replace(",", ".")
        # Dividing by 100 would not always give the float that the same decimal gives.
        return str(float(f"{text[:-1].strip()}e-2")) if self.is_share and "%" in text else text

    def checked(self, given: object) -> Value:
        """A value from Python or as typed, or one plain sentence on what it may be."""
        if self.text:
            return self.text.tidy(self.name, given)
        kind: type = type(self.default)
        if (type(given) is kind or (type(given), kind) == (int, float)) and self._allows(given):
            return cast(Value, kind(given))
        value = self.from_text(given) if isinstance(given, str) else given
        if self.choices:
            if isinstance(value, str) and (spelt := _spelt_as(value, self.choices)):
                return spelt
        elif kind is str:
            if isinstance(value, str) and _COLOUR.fullmatch(value):
                return value.lstrip("#")  # In a link it would start the fragment.
        else:
            with suppress(ValueError):
                return _converter(kind, self.low, self.high)(value)
        raise DunlabError(f"{self.name} must be {self.expects}, not {quoted(given)}.")

    def _allows(self, value: Any) -> bool:
        """Whether a value of the right type can stand as it is."""
        if self.low is not None:
            return bool(self.low <= value <= self.high)
        return value in self.choices or isinstance(value, bool)


def is_long_text(param: Param) -> bool:
    return bool(param.text) and not isinstance(param.text, Words)


def _spelt_as(text: str, choices: Iterable[str]) -> str | None:
    return next((choice for choice in choices if choice.lower() == text), None)


@cache
def _converter(kind: type, low: float | None, high: float | None) -> Callable[[object], Value]:
    import pydantic  # Slow to import, and a value that has the right type does not need it.

    annotation: Any = Annotated[kind, pydantic.Field(ge=low, le=high)]
    config = pydantic.ConfigDict(allow_inf_nan=False)
    return pydantic.TypeAdapter(annotation, config=config).validate_python


def as_text(value: Value) -> str:
    """A value as links and docs spell it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def param(
    default: Value,
    label: str,
    help: str = "",
    section: Section = Section.MAIN,
    *,
    low: float | None = None,
    high: float | None = None,
    step: float | None = None,
    choices: Mapping[str, str] | Iterable[str] = (),
    needs: tuple[str, Value] | None = None,
) -> Any:
    """Declare a setting: a slider from `low` to `high`, a menu of `choices`, or a switch."""
    if not isinstance(choices, Mapping):
        choices = {choice: str(choice).replace("_", " ").capitalize() for choice in choices}
    return Param(default, label, help, section, low, high, step or 0, choices, needs)


def share(
    default: float, label: str, help: str, section: Section = Section.MAIN, **details: Any
) -> Any:
    """Declare a chance or a share, from 0 to 1."""
    return param(default, label, help, section, **{"low": 0, "high": 1, "step": 0.01, **details})


def text_param(default: str, label: str, help: str, text: Text) -> Any:
    return Param(default, label, help, Section.OWN, text=text)


class Settings:
    """A subclass declares settings with `param`. An instance holds their values, read-only.

    A generator's instance holds those of all its stages too, and is what each stage is given.
    """

    width: int
    height: int
    _values: Mapping[str, Value]

    def __init__(self, values: Mapping[str, Value]) -> None:
        self.__dict__.update(values, _values=values)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"Settings are read-only, so keep {name} in a local variable.")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._values == getattr(other, "_values", None)

    def __hash__(self) -> int:
        return hash(tuple(self._values.values()))

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={value!r}" for name, value in self._values.items())
        return f"{type(self).__name__}({values})"


def values_of(settings: Settings) -> dict[str, Value]:
    return dict(settings._values)


def declared_in(settings: type[Settings], aspect: Aspect) -> dict[str, Param]:
    """A class's settings by name, in the order written."""
    attributes: dict[str, object] = {}
    annotations: dict[str, object] = {}
    for each in reversed(settings.__mro__):
        attributes |= vars(each)
        annotations |= inspect.get_annotations(each)
    return {
        name: _completed(replace(item, name=name, aspect=aspect), annotations.get(name))
        for name, item in attributes.items()
        if isinstance(item, Param)
    }


def _completed(param: Param, annotation: object) -> Param:
    """Check a declaration, and give a slider the step that it was not given."""
    default = param.default
    if param.choices or param.text:
        if not all(isinstance(choice, str) and choice for choice in param.choices):
            raise DunlabError(f"The choices of {param.name} must be words.")
    elif type(default) in (int, float):
        if param.low is None or param.high is None or param.low >= param.high:
            raise DunlabError(f"{param.name} is a slider, so it needs low= and a higher high=.")
        numbers = default, param.low, param.high, param.step
        if annotation in (float, "float") or any(number != int(number) for number in numbers):
            default = float(default)
        hundredth = 10.0 ** math.floor(math.log10((param.high - param.low) / 50))
        param = replace(param, step=param.step or (hundredth if type(default) is float else 1))
    elif not isinstance(default, bool) and not _COLOUR.fullmatch(str(default)):
        raise DunlabError(
            f"{param.name} must start as a number, True, False, a colour or one of its choices=, "
            f"not {quoted(default)}."
        )
    elif param.low is not None or param.high is not None:
        raise DunlabError(f"{param.name} is no number, so it takes no low= or high=.")
    param = replace(param, default=default)
    return replace(param, default=param.checked(default))
