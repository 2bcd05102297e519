"""`dunlab generate`, `open` and `measure`."""

import json
from pathlib import Path

import numpy as np
import pytest

import dunlab
from dunlab.analysis.matching import rules_like
from dunlab.cli import main
from dunlab.formats.native.recipe_file import read_recipe_file
from dunlab.recipes.links import write_link
from tests.support.formats import arena, main_file, png_of


@pytest.fixture
def run(capfd, tmp_path, monkeypatch):
    def run(*arguments):
        return main(list(arguments)), *capfd.readouterr()

    monkeypatch.chdir(tmp_path)
    return run


def written(folder="."):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def text_of(level):
    return main_file(level, "text")[1].decode()


def test_generate_prints_the_map_and_warns_on_standard_error(run):
    level = dunlab.generate("cave", seed=7, loops=2)
    assert run("generate", "cave", "--seed", "7", "--loops", "2") == (0, text_of(level), "")
    status, out, err = run("generate", "cave", "--density", "0", "--format", "json")
    assert (status, err) == (0, f"warning: {json.loads(out)['warnings'][0]}\n")


def test_a_list_of_seeds_is_printed_under_headings(run):
    first, second = (text_of(dunlab.generate("cave", seed=seed)) for seed in (3, "goblin"))
    printed = run("generate", "cave", "--seeds", "3,goblin,3")[1]
    assert printed == f"seed 3\n{first}\nseed goblin\n{second}"


def test_a_folder_gets_the_same_files_as_python(run):
    status, out, _ = run("generate", "cave", "--seeds", "1..3", "--format", "tmx", "-o", "a/b/")
    expected = dunlab.export([dunlab.generate("cave", seed=seed) for seed in (1, 2, 3)], "tmx")
    assert (status, written("a/b")) == (0, expected)
    assert [Path(line) for line in out.splitlines()] == [Path("a/b", name) for name in expected]


def test_a_file_name_chooses_the_format(run):
    assert run("open", arena().link, "--output", "My Map.PNG", "--tile-size", "4")[0] == 0
    assert written() == {"My Map.PNG": main_file(arena(), "png", tile_size=4)[1]}
    assert run("open", arena().link, "--output", "out/level.tscn")[0] == 0
    assert sorted(written("out")) == ["dunlab-tiles-island.png", "level.tscn"]


def test_a_pack_takes_its_options(run):
    flags = ("--format", "gm-pack", "--paper", "letter", "--battle-map", "--title", "Pit")
    assert run("open", arena().link, *flags, "--output", "pack.pdf")[0] == 0
    _, expected = main_file(arena(), "gm-pack", paper="letter", battle_map=True, title="Pit")
    assert written() == {"pack.pdf": expected} and expected != main_file(arena(), "gm-pack")[1]


@pytest.mark.filterwarnings("default")
def test_small_tiles_for_a_tabletop_get_a_plain_warning(run):
    status, _, told = run("open", arena().link, "--output", "a.dd2vtt", "--tile-size", "8")
    assert status == 0 and told.startswith("warning: The picture has 8 pixels a tile")


def test_a_hostile_seed_writes_only_inside_the_folder(run):
    assert run("generate", "arena", "--seed", '../../a"b', "--output", "out")[0] == 0
    [path] = Path().glob("**/*.txt")
    assert path.parent == Path("out") and path.name.startswith("arena-a-b-")


def test_a_link_to_compare_gives_all_its_seeds_and_its_rules(run):
    view = {"page": "compare", "seeds": "4..6", "pins": "5, elf", "rules": "loops > 1\ndoors < 9"}
    link = f"https://example.org/?{write_link(arena().recipe, view)}"
    assert run("open", link, "--format", "recipe", "--output", "out/")[0] == 0
    files = written("out")
    assert sorted(files) == [f"arena-{seed}.toml" for seed in (4, 5, 6, "elf")]
    assert read_recipe_file(files["arena-4.toml"])[:2] == (
        arena().recipe.replace(seed=4),
        ("loops > 1", "doors < 9"),
    )
    assert run("open", link.replace("page=compare", "page=playground"))[1] == text_of(arena())


def test_every_command_here_takes_a_recipe_file(run):
    run("generate", arena().link, "--rule", "loops > 1", "--output", "mine.toml")
    assert read_recipe_file(Path("mine.toml").read_bytes())[:2] == (arena().recipe, ("loops > 1",))
    assert run("generate", "mine.toml") == run("open", "mine.toml") == (0, text_of(arena()), "")
    stats = json.loads(run("measure", "mine.toml", "--format", "json")[1])
    assert stats == dict(arena().stats) | dict.fromkeys(
        ("spawner_distance", "key_distance", "chest_distance")
    )


def test_the_question_names_the_flag_and_lists_the_choices(run):
    Path("Pit.csv").write_text("5,5,5,5\n5,-1,-1,5\n5,5,5,5\n")
    for command in ("measure", "open"):
        status, out, err = run(command, "Pit.csv")
        assert (status, out) == (2, "") and "--floor" in err and "'5' (10), '-1' (2)" in err
    lines = run("measure", "Pit.csv", "--floor", "-1")[1].splitlines()
    assert dict(map(str.split, lines))["floor_tiles"] == "2"
    assert run("open", "Pit.csv", "--floor", "-1", "--format", "tmx", "-o", "out/")[0] == 0
    assert dunlab.load("out/pit.tmx") == dunlab.load("Pit.csv", floor=-1)


def test_solid_and_pixels_per_tile_are_flags(run):
    ground = '<layer width="3" height="1"><data encoding="csv">7,7,7</data></layer>'
    rock = '<objectgroup name="Rock"><object width="8" height="8"/></objectgroup>'
    Path("a.tmx").write_text(f'<map tilewidth="8" tileheight="8">{ground}{rock}</map>')
    Path("a.png").write_bytes(png_of(np.pad(np.full((4, 8), 255, np.uint8), 4)))
    assert "--solid: " in run("measure", "a.tmx")[2]
    assert "--pixels-per-tile" in run("measure", "a.png")[2]
    for answer in ("a.tmx --floor 7 --solid Rock", "a.png --floor ffffff --pixels-per-tile 4"):
        _, out, _ = run("measure", *answer.split(), "--format", "json")
        assert json.loads(out)["floor_tiles"] == 2


def test_a_map_is_never_written_over_by_its_own_export(run):
    Path("pit.txt").write_text("My notes\n<.>\n")
    status, _, err = run("open", "pit.txt", "--output", ".")
    assert status == 2 and "write over" in err and written() == {"pit.txt": b"My notes\n<.>\n"}


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--format tmx", "--output out/"),
        ("--format tiled", "must be tmx, tmj"),
        ("--format json --seeds 1..3", "3 files"),
        ("--output a.png --seeds 1..3", "3 files"),
        ("--output a.png --format tmx", "ends in .tmx"),
        ("--output a.jpg", "no '.jpg' files"),
        ("--output out/ --format png --tile-size 999", "from 1 to 256"),
        ("--seeds 1-3", "10..20"),
        ("--seeds ,", "empty"),
        ("--seeds 0..999999999", "the most here is 100,000"),
        ("--rule doors>1", "dunlab hunt"),
        ("--rule dors>1 --format recipe", "Did you mean doors?"),
    ],
)
def test_bad_flags_get_one_line_and_write_nothing(run, flags, cause):
    status, out, err = run("generate", "cave", *flags.split())
    assert (status, out, err.count("\n"), written()) == (2, "", 1, {})
    assert cause in err


def test_measure_gives_a_recipe_for_maps_like_this_one(run):
    Path("mine.csv").write_bytes(main_file(arena(), "csv")[1])
    printed = run("measure", "mine.csv", "--format", "recipe")[1]
    recipe, rules, _ = read_recipe_file(printed.encode())
    assert (recipe.generator, recipe.values["width"], recipe.values["height"]) == ("arena", 13, 9)
    # An arena starts at its centre, so it could never match a route between far corners.
    assert list(rules) == [rule for rule in rules_like(arena().stats) if "route" not in rule]


@pytest.mark.parametrize(
    ("flag", "content"),
    [
        ("--pieces", b""),
        ("--pieces", b"# none yet"),
        ("--vaults", b"\xef\xbb\xbf \r\n"),
        ("--drawing", b""),
    ],
)
def test_an_empty_file_of_ones_own_content_is_refused(run, flag, content):
    Path("mine.txt").write_bytes(content)
    status, out, err = run("generate", "rooms", flag, "mine.txt")
    assert (status, out, err) == (2, "", f"dunlab: mine.txt, given as {flag}, is empty.\n")
