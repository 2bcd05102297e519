"""A stage is one step from a recipe to a level. A generator is a list of them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from dunlab.model.draft import Draft
from dunlab.model.level import Level
from dunlab.model.settings import Aspect, Settings
from dunlab.model.story import Frame

Story = Callable[[Level, Any], Iterable[Frame]]


@dataclass(frozen=True)
class Stage:
    """`run` and `story` are given the recipe's settings, which hold those that it declares.

    Unless the stage only decides looks, `run` must keep to the subset that ports are made from.
    """

    aspect: Aspect
    run: Callable[[Draft, Any], None]
    settings: type[Settings] = Settings
    story: Story | None = None
