"""The generated files run in real engines, and must give Python's maps."""

import random
import re
from dataclasses import replace

import numpy as np
import pytest
from gdtoolkit.parser import parser

import dunlab
from dunlab import DunlabError, Kind, Recipe, Tile, stages
from dunlab.formats.ports import LANGUAGES, has_port, port
from dunlab.formats.ports.translator.types import FLOAT
from dunlab.generators import GENERATORS
from dunlab.recipes.pipeline import build
from dunlab.recipes.stack import Stack
from tests.support.formats import lakes
from tests.support.ports import (
    ENGINES_FOR_MANY,
    PORTED_PRESETS,
    bits_of,
    describe,
    place_of,
    random_recipe,
    run,
    run_cases,
    run_godot,
    run_mono,
    source_of,
)

PORTED = [name for name, generator in GENERATORS.items() if has_port(generator)]

AWKWARD_SEEDS = [
    *(0, -1, 2**63 - 1, -(2**63), 1 - 2**63, 2**53 + 1, 2**32, -(2**31)),
    *("goblin", "Höhle", "洞窟", "🐉", "a🗝b𝒳", "two  words", "-", "+", "1.5", "1e3", "--4", "٣"),  # noqa: RUF001
    *('../a"b', "\\", 'a\\"', "\\u0041\\n", "<b>*x*", "=1+1", "'", '"""', "%s {0} $x", "*/ // #"),
    *("\u202eright to left", "\ufeffmarked", "Vector2 DunlabMap", "# dunlab: settings", "z" * 100),
]
TYPED_SEEDS = [
    *("12417", " 007 ", "+5", "-0", "-9223372036854775808", "9223372036854775807", "\t-3\t"),
    *("\u00a0goblin\u3000", "\u2003 7\u202f", "\x1fa", "1 2", "7a", "a\u200b", "- 1"),
]
LOCKED_EXIT = "[Boss] required, exit, locked\n#####\n#...#\n#...#\n##+##"
EDGES = [
    Recipe.of("arena", seed=12417, width=5, height=3, density=0.3),
    Recipe.of("arena", width=10, height=10, density=0.29, keep_connected=False),
    Recipe.of("arena", width=3, height=3, density=1, top_up=True, exit="random"),
    Recipe.of("arena", density=1, keep_connected=False),
    Recipe.of("arena", width=90, height=60, density=0.6, top_up=True),
    Recipe.of("walker", width=3, height=3),
    Recipe.of("walker", width=9, height=8, fill=1),
    Recipe.of("walker", width=12, height=12, turn_chance=0, spawn_chance=0),
    Recipe.of("walker", fill=0),
    Recipe.of("walker", spawn_chance=1, remove_chance=5e-324, max_walkers=64, fill=0.1 + 0.2),
    Recipe.of("cave", width=4, height=4, connect="reject"),
    Recipe.of("cave", width=5, height=5, density=1, loops=0, exit="random"),
    Recipe.of("cave", density=0.2, loops=0, connect="reject", min_region=0),
    Recipe.of("cave", density=1e-05, start="centre"),
    Recipe.of("cave", width=120, height=80, density=0.38, loops=3, min_region=2, locks=2),
    *(Recipe.of("rooms", seed=seed, locks=3, vaults=LOCKED_EXIT) for seed in range(4)),
]


@pytest.fixture(scope="module")
def recipes():
    chooser = random.Random(1)
    seeds = AWKWARD_SEEDS + [chooser.randrange(-(2**63), 2**63) >> n % 60 for n in range(205)]
    generators = ["cave", "arena", "walker", "cave"]  # The cave has the most modes.
    varied = [random_recipe(chooser, generators[n % 4], seed) for n, seed in enumerate(seeds)]
    return EDGES + varied + PORTED_PRESETS


@pytest.fixture(scope="module")
def cases(recipes):
    """Each is a recipe's index, how the seed is passed, and the seed."""
    passed = [
        ("number" if isinstance(seed, int) else "text", seed)
        for seed in AWKWARD_SEEDS + TYPED_SEEDS
    ]
    return [(index, "default", recipe.seed) for index, recipe in enumerate(recipes)] + [
        (len(EDGES) + index, kind, seed) for index, (kind, seed) in enumerate(passed)
    ]


def test_the_recipes_reach_every_mode_and_every_kind_of_repair(recipes):
    levels = [dunlab.generate(recipe) for recipe in recipes]
    assert len(set(recipes)) >= 200
    caves = [level for level in levels if level.recipe.generator == "cave"]
    for mode in ("tunnel", "largest", "reject", "none"):
        broken = [
            cave
            for cave in caves
            if cave.recipe.values["connect"] == mode
            and (cave.stats["regions_before"] > 1 or cave.stats["connectivity_rejections"])
        ]
        assert len(broken) >= 10, mode
        assert {cave.recipe.values["start"] for cave in broken} == {"far", "first", "centre"}
    assert sum((cave.floor & ~cave.layout).any() for cave in caves) >= 10
    assert sum(level.rejected.any() for level in levels) >= 10
    assert any(place_of(level, Kind.START) == (-1, -1) for level in levels)


@pytest.mark.parametrize("language", ENGINES_FOR_MANY)
def test_the_engine_gives_the_same_maps(need, tmp_path, recipes, cases, language):
    sources = [source_of(recipe, language) for recipe in recipes]
    maps = run_cases(need, tmp_path, language, sources, cases)
    for found, (index, kind, seed) in zip(maps, cases, strict=True):
        level = dunlab.generate(recipes[index], seed=seed)
        assert found == describe(level), f"{kind} seed, {level.link}"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_short_decimal_and_many_long_ones_arrive_to_the_last_bit(need, tmp_path, language):
    chooser = random.Random(2)
    shares = [number / 10_000 for number in range(10_001)]
    shares += [round(chooser.random(), 5 + count % 14) for count in range(1000)] + [5e-324]
    target = LANGUAGES[language]()

    def declare(name, share):
        [line] = target.member(target.public_name(name), "float", target.literal(share, FLOAT).text)
        return line

    lines = [declare(f"s{n}", share) for n, share in enumerate(shares)]
    # The harness prints every fractional setting, so these go in beside the real one.
    name, source = source_of(Recipe.of("arena", density=0), language)
    real = declare("density", 0.0)
    gap = "\n  " if language == "javascript" else "\n"
    source = source.replace(real, gap.join([*lines, real]), 1)
    [found] = run_cases(need, tmp_path, language, [(name, source)], [(0, "default", 0)])
    assert [int(bits) for bits in found.split(" bits ")[1].split()[: len(shares)]] == [
        bits_of(share) for share in shares
    ]


def example_in(source):
    """The example at the end of a port, as its reader would copy it out."""
    commented = source.split("Example. Save it as a file of its own.\n")[1]
    return re.sub(r"(?m)^(#|//) ?", "", commented)


def save_with_example(folder, generator, floors, language):
    """Gives the level that the example must show. With floors, that is not the lone level."""
    drawing = "##\n##" if floors else lakes().recipe.values["drawing"]
    recipe = Recipe.of(generator, seed="goblin", drawing=drawing, drawing_floors=2)
    name, source = source_of(recipe, language, floors and Stack.of(recipe, floors))
    (folder / name).write_text(source)
    (folder / f"example{name.stem * (language == 'csharp')}{name.suffix}").write_text(
        example_in(source)
    )
    return dunlab.floors(recipe, floors)[0] if floors else dunlab.generate(recipe)


def shown(level):
    return np.where(level.surface, level.surface + 3, level.tiles)


def painted(tiles):
    return {(x, y): tiles[y, x] - 1 for y, x in np.argwhere(tiles != Tile.VOID).tolist()}


EXAMPLES = [("arena", None), ("arena", 2), ("rooms", None)]


@pytest.mark.parametrize("language", ["godot3-script", "godot4-script"])
@pytest.mark.parametrize(("generator", "floors"), EXAMPLES)
def test_the_godot_example_shows_the_map_in_an_empty_scene(
    need, tmp_path, generator, floors, language
):
    level = save_with_example(tmp_path, generator, floors, language)
    output = run_godot(need, tmp_path, language, "run_example.gd")
    tiles = [tuple(map(int, line.split()[1:])) for line in output if line.startswith("tile")]
    assert {(x, y): tile for x, y, tile in tiles} == painted(shown(level))
    assert "fits true" in map(str.lower, output)


def test_the_unity_examples_share_a_project_and_show_their_maps_in_an_empty_scene(need, tmp_path):
    levels = [save_with_example(tmp_path, name, floors, "csharp") for name, floors in EXAMPLES[1:]]
    reds = ["0.82", "0.41", "0.63", "0.53", "0.27", "1", "0", "0.42", "0.8"]
    lines, tiles = iter(run_mono(need, tmp_path, "UnityStandIns.cs")), {}
    for level in levels:
        while (fields := next(lines).split())[0] == "tile":
            tiles[int(fields[1]), int(fields[2])] = reds.index(fields[3])
        assert tiles == painted(shown(level)[::-1])
        x, y, across, down = map(float, fields[1:])
        assert (
            (x, y) == (level.width / 2, level.height / 2) and across > x - 0.01 and down > y - 0.01
        )
        tiles.clear()


@pytest.mark.parametrize(("generator", "floors"), EXAMPLES)
def test_the_javascript_example_prints_the_map(need, tmp_path, generator, floors):
    level = save_with_example(tmp_path, generator, floors, "javascript")
    (tmp_path / "package.json").write_text('{"type": "module"}')
    *rows, start = run(tmp_path, need("node"), "example.js")
    assert rows == ["".join(" .#O-=}_/|"[tile] for tile in row) for row in shown(level)]
    assert start == "The player starts at {} {}".format(*place_of(level, Kind.START))


def test_the_godot_4_form_parses_and_has_no_godot_3_names():
    _, source = source_of(Recipe.of("arena", seed='../a"b\\🐉'), "godot4-script")
    core, example = (
        {str(token) for token in parser.parse(text).scan_values(lambda _: True)}
        for text in (source, example_in(source))
    )
    names = core | example - {"Vector2"}  # The example's scale is no whole number.
    assert {"RefCounted", "TileMapLayer", "Vector2i", "unicode_at"} <= names
    assert not names & {"Reference", "TileMap", "Vector2", "ord_at", "empty", "invert"}


def test_godot_4_parses_every_awkward_seed_and_setting_as_one_declaration():
    target = LANGUAGES["godot4-script"]()
    lines = [line for seed in AWKWARD_SEEDS for line in target.seed_member(seed)]
    for share in (0.1 + 0.2, 1e-05, 5e-324):
        lines += target.member("density", "float", target.literal(share, FLOAT).text)
    assert len(parser.parse("\n".join(lines) + "\n").children) == len(lines)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("generator", PORTED)
def test_only_a_link_or_a_text_makes_a_long_line(generator, language):
    recipe = Recipe.of(generator, vaults=LOCKED_EXIT)
    _, source = source_of(recipe, language, Stack.of(recipe, 4, {"width": 30, "exit": "random"}))
    long_lines = [line for line in source.splitlines() if len(line.expandtabs(4)) > 100]
    assert [line for line in long_lines if not re.search(r'\?v=|"[^ ]{60}', line)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_header_links_to_the_recipe_whatever_its_seed(language):
    for seed in AWKWARD_SEEDS:
        recipe = Recipe.of("walker", seed=seed, fill=0.25)
        _, source = source_of(recipe, language)
        [link] = re.findall(r"(?m)^(?:#|//) (\?v=.*)$", source)
        assert dunlab.from_link(link).recipe == recipe


def test_files_are_named_for_the_generator_and_never_for_the_seed():
    recipe = Recipe.of("cave", seed='../a"b')
    names = [name for language in LANGUAGES for name in port(recipe, language)]
    assert names == ["dunlab_cave.gd", "dunlab_cave.gd", "DunlabCave.cs", "dunlab-cave.js"]


def test_an_unknown_language_is_named():
    with pytest.raises(DunlabError, match="csharp or javascript, not 'lua'"):
        port(Recipe.of("cave"), "lua")


def with_stages(change):
    recipe = Recipe.of("cave", seed=3)
    record = replace(recipe.record, stages=tuple(map(change, recipe.record.stages)))
    return replace(recipe, record=record)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_port_follows_the_list_of_stages(need, tmp_path, language):
    recipe = with_stages(lambda stage: stages.OBSTACLES if stage is stages.WALLS else stage)
    recipe = replace(recipe, settings=recipe.record.defaults)
    level = build(recipe)
    assert (level.tiles == Tile.OBSTACLE).any()
    found = run_cases(need, tmp_path, language, [source_of(recipe, language)], [(0, "default", 3)])
    assert found == [describe(level)]
