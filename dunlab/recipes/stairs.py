"""Makes two floors meet. It all goes into their drawings, so each stays an ordinary recipe."""

import numpy as np

from dunlab.core.grid import Bytes, Mask, framed, label_regions, unframed
from dunlab.model.draft import Draft
from dunlab.model.drawing import UNDECIDED, read_drawing
from dunlab.model.tiles import DOOR
from dunlab.recipes.recipe import Recipe
from dunlab.stages.drawing.glyphs import BARE, EXIT, OPEN, START, meanings

Spot = tuple[int, int]  # x, y


def spot_of(draft: Draft, cell: int) -> Spot:
    return cell % draft.stride - 1, cell // draft.stride - 1


def with_end(recipe: Recipe, glyph: int, spot: Spot | None) -> Recipe:
    """With its only drawn start, or exit, there. One that was drawn before becomes bare floor."""
    rows = _drawing(recipe).replace(chr(glyph), chr(BARE)).splitlines()
    if spot:
        x, y = spot
        rows += [UNDECIDED] * (y + 1 - len(rows))
        rows[y] = rows[y][:x].ljust(x, UNDECIDED) + chr(glyph) + rows[y][x + 1 :]
    return recipe.replace(drawing="\n".join(rows))


def landings(upper: Recipe, size: Spot, lower: Recipe, lower_size: Spot) -> Mask:
    """The upper floor's tiles, `[y, x]`, from which stairs can lead down."""
    # Where the lower floor is smaller, its last row or column is left to its outer wall.
    width, height = (
        ours if theirs >= ours else theirs - 1
        for ours, theirs in zip(size, lower_size, strict=True)
    )
    places = np.zeros(size[::-1], np.bool_)
    places[:height, :width] = True
    if _drawing(lower) and not _drawing(upper):
        for wish in _ways_into(lower, lower_size):
            wished = np.zeros_like(places)
            wished[:height, :width] = wish[:height, :width]
            places = _rather(places, wished)
    return places


def other_exit(recipe: Recipe, draft: Draft, places: Mask) -> Spot | None:
    """The place farthest from the start, and the first of those in row order.

    It may be in rock, if none is on floor: repair then joins it up.
    """
    glyphs = _glyphs(recipe, (draft.width, draft.height))
    steps = unframed(draft.steps, draft.stride)
    places = places & ((glyphs == OPEN) | (glyphs == BARE))
    places[spot_of(draft, draft.start)[::-1]] = False
    inner, middles = np.zeros_like(places), np.zeros_like(draft.floor)
    inner[1:-1, 1:-1] = middles[draft.room_middles] = True
    for wish in (steps > 0, glyphs == OPEN, inner, unframed(middles, draft.stride)):
        places = _rather(places, wish)
    ys, xs = places.nonzero()
    if not len(xs):
        return None
    farthest = np.maximum(steps[places], 0).argmax()
    return int(xs[farthest]), int(ys[farthest])


def _ways_into(recipe: Recipe, size: Spot) -> list[Mask]:
    """For an arrival on a drawn map, in order: free; with the exit; outside any lock; undrawn."""
    glyphs, table, stride = _glyphs(recipe, size), meanings(recipe.settings), size[0] + 2
    ground = ~(table.rock | table.blocks)[glyphs]
    labels, sizes = label_regions(framed(ground), stride)
    home = labels[framed(glyphs == EXIT).argmax()] or sizes.argmax()
    ground &= unframed(labels, stride) == home
    is_lock = (table.kind == DOOR) & (table.lock > 0)
    labels, sizes = label_regions(framed(ground & ~is_lock[glyphs]), stride)
    is_free = np.isin(glyphs, (OPEN, BARE, START))
    return [is_free, ground, unframed(labels, stride) == sizes.argmax(), glyphs == OPEN]


def _rather(places: Mask, wish: Mask) -> Mask:
    return left if (left := places & wish).any() else places


def _drawing(recipe: Recipe) -> str:
    return str(recipe.values["drawing"])


def _glyphs(recipe: Recipe, size: Spot) -> Bytes:
    width, height = size
    drawn = read_drawing(_drawing(recipe)).glyphs[:height, :width]
    glyphs = np.full((height, width), OPEN, np.uint8)
    glyphs[: drawn.shape[0], : drawn.shape[1]] = drawn
    return glyphs
