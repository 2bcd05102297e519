"""Levels as ASCII pictures, and Hypothesis strategies for the recipes that make them."""

from dataclasses import replace

import numpy as np
from hypothesis import strategies as st

from dunlab import Entity, Recipe, Tile, generate, stages
from dunlab.core.grid import framed
from dunlab.formats.grids.text import KIND_GLYPHS, MEANINGS, glyph_entities, write_text
from dunlab.formats.grids.text_rows import glyph_layer
from dunlab.formats.importing.raw_map import RawMap
from dunlab.formats.importing.reading import Limits
from dunlab.formats.importing.restore import restore
from dunlab.generators import CAVE, GENERATORS
from dunlab.model.draft import Carving
from dunlab.model.stats import usual_stats
from dunlab.recipes.assemble import assemble

NUMBER_SEEDS = st.integers(-(2**63), 2**63 - 1)
WORDS = st.text(st.characters(exclude_categories=("C", "Zl", "Zp")), max_size=12).filter(str.strip)
SEEDS = NUMBER_SEEDS | WORDS | st.sampled_from(["<b>*x*", "=1+1", '../a"b', "a&b#c?", "end."])


def drawings(glyphs, smallest=1, largest=10):
    """Rectangles of these characters."""
    sides = st.integers(smallest, largest)
    return st.tuples(sides, sides).flatmap(
        lambda size: st.lists(
            st.text(glyphs, min_size=size[0], max_size=size[0]), min_size=size[1], max_size=size[1]
        ).map("\n".join)
    )


# For each setting that is text.
TEXTS = {
    "example": drawings("#.", 3).filter(lambda text: "." in text),
    "plan": st.sampled_from(["", "Gate - Hub -A- Lair\nHub - Cell -> Gate\nCell: key A"]),
    # These bend rules that most tests hold a level to, and have tests of their own.
    "drawing": st.just(""),
    "drawing_floors": st.sampled_from(["", "last", "1, 3..last"]),
    "vaults": st.just(""),
    "pieces": st.just(""),
}

# These change the rules for passages and doors, so a test draws them only by naming them.
AT_DEFAULT = ("body_size", "clump_size")


def _values(param, largest_side):
    if param.text:
        return TEXTS[param.name]
    if param.choices:
        return st.sampled_from(list(param.choices))
    if isinstance(param.default, bool):
        return st.booleans()
    if isinstance(param.default, str):
        return st.text("0123456789abcdef", min_size=6, max_size=6)
    if isinstance(param.default, int):
        return st.sampled_from(range(param.low, (largest_side if param.stops else param.high) + 1))
    # Floats alone crowd round zero, where most maps are empty.
    middling = st.sampled_from(np.linspace(param.low, param.high, 21).tolist())
    return middling | st.floats(param.low, param.high)


def recipes(*generators, largest_side=24, **fixed):
    """Recipes in which each setting is its default or anything it may be. `fixed` overrides."""

    def of(generator):
        free = {
            name: _values(param, largest_side)
            for name, param in GENERATORS[generator].params.items()
            if name not in (*fixed, *AT_DEFAULT)
        }
        always = {name: free.pop(name) for name in ("width", "height") if name in free}
        drawn = st.fixed_dictionaries({"seed": SEEDS, **always}, optional=free)
        return drawn.map(lambda settings: Recipe.of(generator, **settings, **fixed))

    return st.one_of([of(generator) for generator in generators or GENERATORS])


def mask(picture):
    """True for all but `#`."""
    return np.array([[sign != "#" for sign in row] for row in picture.split()])


def drawn_level(picture):
    """A measured level from rows of `#`, `.` and the signs of entities."""
    kinds = {sign: kind for kind, sign in KIND_GLYPHS.items()}
    entities = [
        Entity(kinds[sign], x, y)
        for y, row in enumerate(picture.split())
        for x, sign in enumerate(row)
        if sign in kinds
    ]
    return assemble(np.where(mask(picture), Tile.FLOOR, Tile.WALL), entities)


def typed_level(picture):
    """The level in a text file with these rows. Keys are a to e, and their doors A to E."""
    layer = glyph_layer(picture.split(), Limits())
    return restore(RawMap(layer.translated(MEANINGS), [layer], entities_in=glyph_entities))


@st.composite
def jumbles(draw):
    """Small imported maps with pieces anywhere, which need not join up or have a solution."""
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    width, height = random.integers(6, 14, 2)
    signs = ["<", ">", *random.choice(list("aAbBcC$mx%+^:"), random.integers(12))]
    rock = random.uniform(0.05, 0.4)
    signs += list(random.choice([".", "#"], width * height - len(signs), p=[1 - rock, rock]))
    return typed_level(" ".join(map("".join, random.permutation(signs).reshape(height, width))))


def drawn_cave(picture, seed=0, **settings):
    """The level that the stages make of a layout given as a picture."""

    def carve(draft, settings, seed):
        return Carving(framed(mask(picture)), asked=0, achieved=0)

    height, width = mask(picture).shape
    recipe = Recipe.of("cave", seed, **settings, width=width, height=height)
    return generate(replace(recipe, record=replace(CAVE, carve=carve, stages=stages.usual())))


def usual_stats_of(level):
    """What a survey's row holds."""
    return {name: level.stats[name] for name in usual_stats()}


def floor_rows(floor):
    return ["".join("." if is_floor else "#" for is_floor in row) for row in floor]


def text_rows(level):
    return write_text(level).decode().split()


def shown(level):
    """What a failing test prints."""
    return "\n".join([level.link, *text_rows(level)])


# A cave that needed repair, furnished tile by tile, with three locks.
LOCKED_CAVE = Recipe.of(
    "cave",
    seed=1,
    width=56,
    height=30,
    density=0.44,
    loops=2,
    update="together",
    kill=3,
    birth=5,
    min_region=8,
    door_spacing=8,
    torch_rate=0.16,
    spawner_rate=0.016,
    locks=3,
)
