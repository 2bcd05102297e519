"""A recipe and a stack in, a level for each floor out. Each starts where the one above ends."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import islice

from dunlab.core.errors import DunlabError, Shortfall
from dunlab.model.floor_choice import is_on_floor
from dunlab.model.level import Level, Storey
from dunlab.model.own_pieces import read_pieces, write_pieces
from dunlab.model.settings import Aspect
from dunlab.model.vaults import read_vaults, write_vaults
from dunlab.recipes.pipeline import build
from dunlab.recipes.recipe import Recipe, as_recipe
from dunlab.recipes.stack import Stack
from dunlab.recipes.stairs import Spot, landings, other_exit, spot_of, with_end
from dunlab.stages.drawing.glyphs import EXIT, START

_Build = Callable[[Recipe], Level]


def floors(
    generator: str | Recipe | Level,
    count: int | None = None,
    *,
    to: Mapping[str, object] | None = None,
    **settings: object,
) -> list[Level]:
    """That many levels, from the top down. Settings ramp to those that `to` gives the last.

    Given one floor of a stack, such as `load` and `from_link` give, it makes the whole of it.

    >>> import dunlab
    >>> stack = dunlab.floors("cave", 3, seed=7, to={"width": 30})
    >>> [level.width for level in stack]
    [20, 25, 30]
    """
    source = generator.recipe if isinstance(generator, Level) else generator
    if isinstance(generator, Level) and (storey := generator.storey):
        source = storey.recipe
        count = storey.stack.count if count is None else count
        to = dict(storey.stack.to) if to is None else to
    if source is None:
        raise DunlabError("This map came from a file, not from settings, so it has no floors.")
    recipe = as_recipe(source, settings)
    return list(descend(recipe, Stack.of(recipe, count, to)))


def levels_of(recipe: Recipe, stack: Stack | None) -> Iterator[Level]:
    """Every floor or, with no stack, the lone level."""
    return descend(recipe, stack) if stack else iter([build(recipe)])


def build_floor(recipe: Recipe, stack: Stack, number: int) -> Level:
    """One floor. Those above it are laid out and no more."""
    laid_out = next(islice(descend(recipe, stack, Aspect.LAYOUT), number - 1, None))
    assert laid_out.recipe and laid_out.storey
    return floor_level(laid_out.recipe, laid_out.storey)


def floor_level(own: Recipe, storey: Storey) -> Level:
    """A floor whose own recipe is known."""
    return _as_floor(build(own), storey)


def descend(
    recipe: Recipe,
    stack: Stack,
    through: Aspect = Aspect.LOOKS,
    before_retry: Callable[[], None] | None = None,
) -> Iterator[Level]:
    """The floors, each built when it is asked for."""

    def built(floor: Recipe) -> Level:
        return build(floor, max(through, Aspect.LAYOUT), before_retry)

    planned, arrival = _planned(recipe, stack, 1), None
    for number in range(1, stack.count + 1):
        level, remark = built(with_end(planned, START, arrival) if number > 1 else planned), ""
        if number < stack.count:
            below = _planned(recipe, stack, number + 1)
            level, remark, arrival = _led_down(level, planned, below, built)
            planned = below
        yield _as_floor(level, Storey(recipe, stack, number, remark))


def _planned(recipe: Recipe, stack: Stack, number: int) -> Recipe:
    """A floor with only what belongs to it, and as yet no stairs."""

    def has(choice: object) -> bool:
        return is_on_floor(str(choice), number, stack.count)

    values, own = recipe.values, dict[str, object]()
    if values["drawing_floors"]:
        own["drawing_floors"] = ""
        own["drawing"] = values["drawing"] if has(values["drawing_floors"]) else ""
    vaults = read_vaults(str(values["vaults"]))
    if any(vault.floors for vault in vaults):
        own["vaults"] = write_vaults(
            replace(each, floors="") for each in vaults if has(each.floors)
        )
    pieces = read_pieces(str(values["pieces"]))
    if any(piece.floors for piece in pieces):
        # Kept with a count of 0, so that rules, drawings and tilesets know it on every floor.
        counted = (each if has(each.floors) else replace(each, least=0, most=0) for each in pieces)
        own["pieces"] = write_pieces(replace(each, floors="") for each in counted)
    return stack.floor(recipe, number).replace(**own)


def _led_down(
    level: Level, planned: Recipe, below: Recipe, built: _Build
) -> tuple[Level, str, Spot | None]:
    """The level with an exit that the floor below can start on, any remark, and that tile."""
    draft, lower = level.draft, build(below, Aspect.SIZE)
    assert level.recipe
    if not draft.exit:
        return level, "", None
    x, y = spot_of(draft, draft.exit)
    places = landings(planned, (level.width, level.height), below, (lower.width, lower.height))
    if places[y, x]:
        return level, "", (x, y)
    fault = f"The floor below cannot start at row {y}, column {x}"
    if not (spot := other_exit(level.recipe, draft, places)):
        return level, f"{fault}, or on any other tile of this one, so the stairs do not meet.", None
    was_drawn = draft.drawn and draft.drawn.floor[y, x]
    remark = f"{fault}, so the exit that `drawing` or `vaults` put there was moved."
    return built(with_end(level.recipe, EXIT, spot)), remark if was_drawn else "", spot


def _as_floor(level: Level, storey: Storey) -> Level:
    if storey.remark:
        level.draft.warn(Shortfall.DRAWING, storey.remark)
    return Level(level.recipe, tuple(level.draft.warnings.values()), level.draft, storey)
