"""A parameter is declared once; sliders, links, flags, the tuner and the docs read it from here."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cache
from typing import Annotated, Any, Self

import pydantic

from dunlab.core.errors import DunlabError, either, quoted, suggestion

Value = bool | int | float | str

Colour = Annotated[
    str,
    pydantic.StringConstraints(pattern="^#?[0-9a-fA-F]{6}$"),
    # No "#": in a link it would start the fragment.
    pydantic.AfterValidator(lambda text: text.lstrip("#").lower()),
]

_DECIMAL = re.compile(r"[+-]?(?:[0-9]++[.,]?[0-9]*+|[.,][0-9]++)\s*+%?")


class Group(StrEnum):
    """Where a control is shown. All but `MAIN` are folded away."""

    MAIN = "Shape"
    SIZE = "Map size"
    SHAPE = "Finer shape"
    PATHS = "Connections, start and exit"
    FURNITURE = "Furniture"
    LOOK = "Look"


@dataclass(frozen=True)
class Param:
    """A number has `low` and `high`, a choice has `choices`; the rest are switches or colours."""

    default: Value
    label: str
    help: str
    group: Group
    low: float | None = None
    high: float | None = None
    step: float = 1
    choices: Mapping[str, str] = field(default_factory=dict)  # value: label
    needs: tuple[str, Value] | None = None  # It has no effect unless that setting has that value.
    name: str = ""

    @property
    def is_number(self) -> bool:
        return self.low is not None

    @property
    def is_share(self) -> bool:
        return isinstance(self.default, float) and self.high == 1

    @property
    def expects(self) -> str:
        """The allowed values, in words."""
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


def as_text(value: Value) -> str:
    """A value as links and docs spell it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def param(default: Value, label: str, help: str, group: Group, **details: Any) -> Any:
    """Declare a field of a `Params` model. `details` are the further fields of `Param`."""
    declared = Param(default, label, help, group, **details)
    info: Any = pydantic.Field(default, description=help, ge=declared.low, le=declared.high)
    info.metadata.append(declared)
    return info


def share(default: float, label: str, help: str, group: Group, **details: Any) -> Any:
    """Declare a chance or a share, from 0 to 1."""
    return param(default, label, help, group, **{"low": 0, "high": 1, "step": 0.01, **details})


class Params(pydantic.BaseModel):
    model_config = pydantic.ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True
    )

    @classmethod
    def checked(cls, values: Mapping[str, object]) -> Self:
        """Validate, and turn the first fault into one plain sentence."""
        declared = params_of(cls)
        tidied = {
            name: declared[name].from_text(value)
            if isinstance(value, str) and name in declared
            else value
            for name, value in values.items()
        }
        try:
            return cls.model_validate(tidied)
        except pydantic.ValidationError as error:
            name = str(next(iter(error.errors()[0]["loc"]), ""))
        if name not in declared:
            hint = suggestion(name, ["seed", *declared])
            raise DunlabError(f"This generator has no setting called {quoted(name)}.{hint}")
        raise DunlabError(f"{name} must be {declared[name].expects}, not {quoted(values[name])}.")


@cache
def params_of(model: type[Params]) -> Mapping[str, Param]:
    """A model's parameters by name, in the order of their groups."""
    declared = [
        replace(item, name=name)
        for name, info in model.model_fields.items()
        for item in info.metadata
        if isinstance(item, Param)
    ]
    declared.sort(key=lambda item: list(Group).index(item.group))
    return {item.name: item for item in declared}
