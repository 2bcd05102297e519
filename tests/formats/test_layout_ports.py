"""The ports of rooms, mazes and maps from an example give Python's levels in the real engines."""

import random
import re
from functools import cache

import pytest

import dunlab
from dunlab import Recipe
from dunlab.core.errors import Shortfall
from dunlab.core.seeds import seed_number
from dunlab.generators.example import examples
from dunlab.generators.example.carving import fill_map
from dunlab.generators.rooms.carving import design
from dunlab.model.pieces import PIECES
from dunlab.model.settings import Aspect, Section
from tests.support.ports import (
    ENGINES_FOR_MANY,
    PORTED_PRESETS,
    assert_same_levels,
    describe,
    run_cases,
    source_of,
)

LAYOUTS = ["rooms", "maze", "example"]
EXAMPLES = [examples.KEEP, examples.TEMPLE, examples.GROTTO, examples.SEWERS, examples.CATACOMBS]
EVERY_GLYPH = "".join(piece.glyph for piece in PIECES.values()) + "O~?az"
# Few examples lead to contradictions. These do, from now and then to everywhere.
CONTRARY = [
    "###..# .##... ###### .##... #..... ####.# #.##.# #...#. ..#..#",
    "###....# .###.##. ###..... ##.##..# ##.###.. .###.#.. .#...##.",
    "#.##.. #..##. ####.# .##.#. #.#### #....# #.###. ..##.# #...#.",
    ".#..##.. #...##.. ....#### #..#..## .####.#. .#...... ...#...# ...#####",
    "#.#.#.##. #..###..# #####...# #.#.#..#. .######..",
    ".#..# .#.#. ###.. ##..# ###.# #.### #.#.. ...## ##.##",
]
EDGES = {
    "rooms": [
        {"width": 3, "height": 3},
        {"width": 5, "height": 5, "corridor_width": 2},
        {"width": 60, "height": 6, "rooms": 9},
        {"rooms": 1, "exit": "random"},
        {"rooms": 2, "annexes": 0.75},
        {"rooms": 50_000, "room_gap": 1},
        {"rooms": 50_000, "room_gap": 1, "corridor_width": 2},
        {"width": 100, "height": 90, "rooms": 5, "room_min": 40, "room_max": 40, "shapes": "cave"},
        {"width": 90, "height": 70, "rooms": 6, "room_max": 40, "pillar_chance": 1},
    ],
    "maze": [
        {"width": 3, "height": 3, "rooms": 1},
        {"width": 3, "height": 21, "braid": 1},
        {"width": 8, "height": 8, "passage_width": 8, "rooms": 2},
        {"width": 5, "height": 5, "rooms": 1, "room_min": 3, "braid": 1},
        {"rooms": 50_000, "room_min": 3, "braid": 1},
    ],
    "example": [
        {"width": 3, "height": 3},
        {"width": 4, "height": 4},
        # With this seed each meets a contradiction. The other seeds change with each new setting.
        *(
            {"width": 20, "height": 18, "seed": 1, "example": rows.replace(" ", "\n")}
            for rows in CONTRARY
        ),
        {"width": 5, "height": 30, "connect": "reject"},
        {"width": 12, "height": 12, "example": "...\n...\n..."},
        {"width": 12, "height": 12, "example": ".#.\n#.#\n.#."},
        {"width": 14, "height": 14, "example": "#####\n#####\n##.##\n#####\n#####"},
        {"width": 16, "height": 16, "example": f"####\n#...\n\n{EVERY_GLYPH}\n#..#\n#..\n####"},
        {"width": 16, "height": 16, "example": "\n".join(["#..#", "#...", "####", "##.#"] * 128)},
        {"width": 9, "height": 9, "example": "\n".join(["#..#" * 128, "#..." * 128] * 2)},
    ],
}


def scribble(chooser):
    """Noise, which often allows no outer wall or no floor."""
    width, height = chooser.randint(4, 9), chooser.randint(4, 9)
    rows = ["".join(chooser.choices("#.?", (15, 15, 1), k=width)) for _ in range(height)]
    margin = chooser.choice([0, 0, 2, 3])
    rock = ["#" * (width + 2 * margin)] * margin
    rows = ["#.#" + rows[0][3:], "#.." + rows[1][3:], "###" + rows[2][3:], *rows[3:]]
    return "\n".join([*rock, *("#" * margin + row + "#" * margin for row in rows), *rock])


def varied(chooser, generator):
    """Each setting of the layout, often at one end of its range."""
    values = {}
    for name, param in Recipe.of(generator).params.items():
        if param.aspect > Aspect.LAYOUT or param.section in (Section.OWN, Section.SIZE):
            continue
        if param.choices or not param.is_number:
            values[name] = chooser.choice(list(param.choices) or [True, False])
        elif isinstance(param.default, float):
            shares = [0, param.high, *(chooser.uniform(0, param.high) for _ in range(3))]
            values[name] = round(chooser.choice(shares), chooser.choice([2, 17]))
        else:
            reach = chooser.choice([2, max(2 * param.default, 7)])
            values[name] = chooser.randint(param.low, min(param.default + reach, param.high))
    longest = 24 if generator == "example" else 56
    values |= {side: chooser.randint(9, longest) for side in ("width", "height")}
    if generator == "rooms" and chooser.random() < 0.4:  # with space to scatter them
        values |= {"layout": "scatter", "width": 60, "height": chooser.randint(30, 44)}
        values |= {"room_min": chooser.randint(3, 5), "room_gap": chooser.randint(1, 4)}
    if generator == "example":
        values["example"] = chooser.choice([chooser.choice(EXAMPLES), scribble(chooser)])
        if values["connect"] == "reject":  # It may carve 50 times.
            values |= {"width": 10, "height": 9}
    return values | {"random_size": chooser.random() < 0.1}


@cache
def recipes_of(generator):
    chooser = random.Random(generator)
    settings = EDGES[generator] + [varied(chooser, generator) for _ in range(110)]
    return [recipe for recipe in PORTED_PRESETS if recipe.generator == generator] + [
        Recipe.of(generator, **{"seed": chooser.randrange(-(2**63), 2**63)} | values)
        for values in settings
    ]


@pytest.mark.parametrize("language", ENGINES_FOR_MANY)
@pytest.mark.parametrize("generator", LAYOUTS)
def test_the_engine_gives_the_same_levels(need, tmp_path, generator, language):
    assert_same_levels(need, tmp_path, language, recipes_of(generator))


@pytest.mark.parametrize(
    ("generator", "shortfall"),
    [("rooms", Shortfall.ROOMS), ("maze", Shortfall.ROOMS), ("example", Shortfall.EXAMPLE)],
)
def test_the_recipes_include_some_that_fall_short_and_many_that_do_not(generator, shortfall):
    short = [shortfall in dunlab.generate(each).draft.warnings for each in recipes_of(generator)]
    assert short.count(True) >= 10 and short.count(False) >= 40


def test_the_recipes_reach_contradictions_and_rooms_that_are_scattered_or_split():
    def results(generator, function):
        for recipe in recipes_of(generator):
            draft = dunlab.generate(recipe).draft
            draft.is_cropped = False  # Every level is first carved so.
            yield function(draft, recipe.settings, seed_number(recipe.seed))

    contradictions = [result.contradictions for result in results("example", fill_map)]
    assert sum(map(bool, contradictions)) >= 5 and max(contradictions) > 50
    is_split = [len(plan.cuts) > 0 for plan in results("rooms", design)]
    assert min(is_split.count(True), is_split.count(False)) >= 30


@pytest.mark.parametrize("language", ENGINES_FOR_MANY)
def test_a_port_keeps_nothing_from_its_last_level(need, tmp_path, language):
    recipes = [recipe for generator in LAYOUTS for recipe in recipes_of(generator)[-4:]]
    assert_same_levels(need, tmp_path, language, recipes, seed="goblin")


@pytest.mark.parametrize("language", ENGINES_FOR_MANY)
def test_an_example_can_be_pasted_in_with_an_indent_and_windows_line_ends(need, tmp_path, language):
    recipe = Recipe.of("example", width=15, height=15, example="#..\n#.#\n..#")
    name, source = source_of(recipe, language)
    pasted = source.replace('"#..\\n"', '"\\r\\n\\t#.. \\r\\n\\t"').replace(
        "#.#\\n", "#.#\\r\\n\\t"
    )
    assert pasted.count("\\r\\n") == source.count("\\r\\n") + 3
    found = run_cases(need, tmp_path, language, [(name, pasted)], [(0, "default", 0)])
    assert found == [describe(dunlab.generate(recipe))]


@pytest.mark.parametrize("generator", LAYOUTS)
def test_a_port_offers_no_setting_that_it_does_not_read(generator):
    _, source = source_of(Recipe.of(generator), "godot4-script")
    code = re.sub(r"(?m)^\s*#.*", "", source)
    settings = re.findall(r"(?m)^var ([a-z]\w*)", code)
    assert "width" in settings
    assert [name for name in settings if len(re.findall(rf"\b{name}\b", code)) < 2] == []
