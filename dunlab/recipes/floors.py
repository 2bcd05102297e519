"""A recipe and a stack in, a level for each floor out. Each starts where the one above ends."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice

from dunlab.core.errors import DunlabError, Shortfall
from dunlab.core.seeds import seed_number
from dunlab.model.draft import Draft, Point, Stairs
from dunlab.model.drawing import FLOOR, UNDECIDED
from dunlab.model.floor_choice import is_on_floor
from dunlab.model.level import Level, Storey
from dunlab.model.own_pieces import read_pieces, write_pieces
from dunlab.model.settings import Aspect
from dunlab.model.vaults import read_vaults, write_vaults
from dunlab.recipes.pipeline import build, finish
from dunlab.recipes.recipe import Recipe, as_recipe
from dunlab.recipes.stack import Stack
from dunlab.recipes.stairs import PlannedFloor, lay_out_floor
from dunlab.stages.drawing.glyphs import EXIT_GLYPH, START_GLYPH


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
    """Build one floor. The floors above it are laid out for their stairs, but not furnished."""
    laid_out = next(islice(descend(recipe, stack, Aspect.LAYOUT), number - 1, None))
    assert laid_out.recipe and laid_out.storey
    return floor_level(laid_out.recipe, laid_out.storey)


def floor_level(own: Recipe, storey: Storey) -> Level:
    """A floor whose own recipe is known."""
    return _as_floor(build(own), storey)


def descend(recipe: Recipe, stack: Stack, through: Aspect = Aspect.LOOKS) -> Iterator[Level]:
    """The floors, each built when it is asked for."""

    def begun(planned: Recipe, stairs: Stairs) -> Draft:
        return Draft(planned.record, seed_number(planned.seed), stairs)

    planned, stairs = _planned(recipe, stack, 1), Stairs()
    for number in range(1, stack.count + 1):
        below = _planned(recipe, stack, number + 1) if number < stack.count else None
        lower = PlannedFloor(begun(below, Stairs()), below.settings) if below else None
        laid = lay_out_floor(PlannedFloor(begun(planned, stairs), planned.settings), lower)
        level = finish(laid.draft, planned, Aspect.LAYOUT, through)
        own = _with_stairs_drawn(planned, laid.draft.stairs)
        storey = Storey(recipe, stack, number, _remark(laid.first_try, laid.way_down, below))
        yield _as_floor(replace(level, recipe=own), storey)
        planned, stairs = below or planned, Stairs(True, laid.way_down)


def _planned(recipe: Recipe, stack: Stack, number: int) -> Recipe:
    """A floor's recipe with only what belongs to that floor, and without its stairs."""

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
        # A piece stays with a count of 0, so that rules, drawings and tilesets always know it.
        counted = (each if has(each.floors) else replace(each, least=0, most=0) for each in pieces)
        own["pieces"] = write_pieces(replace(each, floors="") for each in counted)
    return stack.floor(recipe, number).replace(**own)


def _with_stairs_drawn(planned: Recipe, stairs: Stairs) -> Recipe:
    """A recipe that gives the floor by itself, for its link and its files."""
    drawing = before = str(planned.values["drawing"])
    if stairs.has_floor_above:
        drawing = _with_end(drawing, chr(START_GLYPH), stairs.arrival)
    if stairs.departure:
        drawing = _with_end(drawing, chr(EXIT_GLYPH), stairs.departure)
    return planned if drawing == before else planned.replace(drawing=drawing)


def _with_end(drawing: str, glyph: str, place: Point | None) -> str:
    rows = drawing.replace(glyph, FLOOR).splitlines()
    if place:
        x, y = place
        rows += [UNDECIDED] * (y + 1 - len(rows))
        rows[y] = rows[y][:x].ljust(x, UNDECIDED) + glyph + rows[y][x + 1 :]
    return "\n".join(rows)


def _remark(first_try: Draft, way_down: Point | None, below: Recipe | None) -> str:
    """What to say if the exit that the floor first had could not lead down."""
    if not (below and first_try.exit):
        return ""
    y, x = (each - 1 for each in divmod(first_try.exit, first_try.stride))
    fault = f"The floor below cannot start at row {y}, column {x}"
    if way_down is None:
        return f"{fault}, or on any other tile of this one, so the stairs do not meet."
    if way_down != (x, y) and first_try.drawn.floor[first_try.exit]:
        return f"{fault}, so the exit that `drawing` or `vaults` put there was moved."
    return ""


def _as_floor(level: Level, storey: Storey) -> Level:
    if storey.remark:
        level.draft.warn(Shortfall.DRAWING, storey.remark)
    return Level(level.recipe, tuple(level.draft.warnings.values()), level.draft, storey)
