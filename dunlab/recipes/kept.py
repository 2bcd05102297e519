"""Looks: levels that someone has kept, each under a name, and the text that lists them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from urllib.parse import parse_qsl

from dunlab.core.errors import DunlabError
from dunlab.model.level import Level
from dunlab.recipes.floors import build_floor, levels_of
from dunlab.recipes.links import read_link, write_link
from dunlab.recipes.packing import packed, unpacked
from dunlab.recipes.pipeline import build
from dunlab.recipes.recipe import Recipe
from dunlab.recipes.stack import Stack, write_ramp

LINK_FIELD = "compare.looks"
MOST_LOOKS, LONGEST_NAME = 50, 40


@dataclass(frozen=True)
class Look:
    """It holds a link and not a recipe, so that it outlasts a release or an absent plug-in."""

    link: str
    name: str = ""

    @classmethod
    def of(cls, recipe: Recipe, stack: Stack | None = None, on_floor: int | None = None) -> "Look":
        view = {}
        if stack:
            view = {"floors": stack.count, "to": write_ramp(stack.to), "on_floor": on_floor}
        return cls(write_link(recipe, {name: str(value) for name, value in view.items() if value}))

    @cached_property
    def tuning(self) -> frozenset[tuple[str, str]]:
        """What two looks have in common if they are the same settings on other seeds or floors."""
        fields = parse_qsl(self.link, keep_blank_values=True)
        return frozenset(each for each in fields if each[0] not in ("seed", "floors", "on_floor"))

    def named(self, typed: str) -> "Look":
        """A name is one line of printable text."""
        printable = "".join(each if each.isprintable() else " " for each in typed)
        return replace(self, name=" ".join(printable.split())[:LONGEST_NAME].rstrip())

    def level(self) -> Level:
        """The level that stands for the look. If it has floors, that is the floor that was kept."""
        recipe, _, stack, on_floor = read_link(self.link)
        return build_floor(recipe, stack, on_floor or 1) if stack else build(recipe)

    def levels(self) -> list[Level]:
        """Every floor, or the lone level."""
        whole = read_link(self.link)
        return list(levels_of(whole.recipe, whole.stack))


def write_looks(looks: Iterable[Look]) -> str:
    """A line for each: its link, a space and its name."""
    return "\n".join(f"{look.link} {look.name}" for look in looks)


def read_looks(text: str) -> list[Look]:
    """Read what `write_looks` wrote. If two looks have the same link, the first is kept."""
    looks: dict[str, Look] = {}
    for line in text.splitlines():
        link, _, name = line.strip().partition(" ")
        if link:
            looks.setdefault(link, Look(link).named(name.strip() or "No name"))
    return list(looks.values())


def looks_field(looks: Iterable[Look]) -> str:
    """The looks as one value for a link. They have much in common, so are compressed together."""
    return packed(write_looks(looks))


def looks_in(field: str) -> tuple[Look, ...]:
    looks = read_looks(unpacked("The list of looks", field))
    if len(looks) > MOST_LOOKS:
        raise DunlabError(f"It has {len(looks):,} looks, and the most is {MOST_LOOKS}.")
    return tuple(looks)
