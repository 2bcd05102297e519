"""Plug-ins from a file, an import and an installed package, here and in other processes."""

import json
import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor

import pytest

import dunlab
from dunlab.cli import analyse, generate, main  # noqa: F401 - before any plug-in can join them
from dunlab.generators import GENERATORS
from dunlab.model.stats import STATS
from dunlab.plugins.loading import load_file, reload_changed
from tests.support.checker import faults
from tests.support.plugins import HALL, line_of
from tests.support.server import ROOT

pytestmark = pytest.mark.usefixtures("registries")


@pytest.fixture
def hall(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    (path := tmp_path / "hall.py").write_text(HALL)
    return path


def python(*arguments, folder):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (ROOT, folder)))}
    command = [sys.executable, *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True)


@pytest.mark.parametrize(
    "command",
    [
        "generate hall --pillars 3",
        "open ?generator=hall&pillars=3",
        "survey hall --seeds 0..9 --rule widest_row>9 --min-pass 1",
        "hunt hall --seeds 0..9 --highest widest_row",
        "paired hall --seeds 0..9 --change pillars=40",
        "sweep hall --seeds 0..3 --over pillars --stat widest_row",
        "tune hall --rule floor_tiles<300 --budget 200",
    ],
)
def test_a_command_knows_it_only_with_the_flag(hall, command, capfd):
    assert main(command.split()) == 2
    assert "--plugin" in capfd.readouterr().err
    assert main([*command.split(), "--plugin", "hall.py"]) == 0
    assert capfd.readouterr().out


def test_measure_has_its_stat_and_help_its_flags(hall, capfd):
    (hall.parent / "map.txt").write_text("#####\n#...#\n#####\n")
    assert main(["--plugin=hall.py", "measure", "map.txt", "--format", "json"]) == 0
    assert json.loads(capfd.readouterr().out)["widest_row"] == 3
    asked = "-m", "dunlab", "generate", "hall", "--plugin", "hall.py", "--help"
    assert "How many to raise." in python(*asked, folder=hall.parent).stdout


def test_a_recipe_file_loads_no_code(hall):
    (hall.parent / "hall.toml").write_text('format = 1\ngenerator = "hall"\n')
    with pytest.raises(dunlab.DunlabError, match=r"not 'hall'.*--plugin"):
        dunlab.load("hall.toml")


@pytest.mark.parametrize(
    ("old", "new", "at", "said"),
    [
        ("return floor", "return floor)", "return floor", "SyntaxError: unmatched ')'"),
        ("import dunlab", "import dunlap", "import dunlab", "ModuleNotFoundError: No module named"),
        ("range(self.pillars)", "range(1 // 0)", "range(", "ZeroDivisionError: integer division"),
        ("rng.below(width)", "rng.below(0)", "rng.below", "rng.below takes a whole number from 1"),
        ('"hall"', '"cave"', '"hall"', "dunlab already has a generator called cave."),
        ("high=50", "high=5", "pillars: int", "pillars must be a whole number from 0 to 5"),
        ("pillars: int", "count: int", "pillars: int", "dunlab uses the name count"),
        ("pillars: int", "locks: int", "pillars: int", "Every generator has a setting called"),
        ("\n    def carve", "    width = 2\n    def carve", "\n    def carve", "width must be"),
        (".max())", ".most())", ".max()", "AttributeError: "),
    ],
)
def test_an_error_is_one_message_with_its_file_and_line(hall, old, new, at, said, capfd):
    hall.write_text(HALL.replace(old, new))
    assert main(["survey", "hall", "--seeds", "0..3", "--plugin", "hall.py"]) == 2
    [message] = capfd.readouterr().err.splitlines()
    assert message.startswith(f"dunlab: hall.py, line {line_of(at)}: {said}")


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--plugin lost.py", "There is no plug-in file lost.py."),
        ("--plugin", "--plugin: expected one argument"),
        ("--plugin empty.py", "empty.py: It has no @dunlab.generator"),
        ("--plugin hall.py --plugin twin.py", "hall.py already has a generator called hall"),
    ],
)
def test_a_file_that_will_not_do(hall, flags, said, capfd):
    (hall.parent / "empty.py").touch()
    (hall.parent / "twin.py").write_text(HALL)
    assert main(["generate", "cave", *flags.split()]) == 2
    assert said in capfd.readouterr().err


def test_saving_replaces_all_that_the_file_declared_or_nothing(hall):
    load_file(hall)
    before = dunlab.Recipe.of("hall")
    hall.write_text(HALL.replace("widest_row", "widest").replace("(6,", "(9,") + "1 / 0\n")
    assert "ZeroDivisionError" in reload_changed()[0].error
    assert dunlab.Recipe.of("hall") == before and "widest" not in STATS

    hall.write_text(HALL.replace("widest_row", "widest").replace("(6,", "(9,"))
    assert not reload_changed()[0].error
    assert dunlab.Recipe.of("hall").values["pillars"] == 9
    assert "widest" in STATS and "widest_row" not in STATS

    hall.unlink()
    assert "file is gone" in reload_changed()[0].error and "hall" in GENERATORS


@pytest.fixture
def sizes(hall):
    """A module beside the hall, which imports another. It says how many pillars to raise."""
    hall.write_text(HALL.replace("self.pillars)", "counts.pillars())") + "import counts\n")
    (hall.parent / "counts.py").write_text("from sizes import N\ndef pillars():\n    return N\n")
    (path := hall.parent / "sizes.py").write_text("N = 1\n")
    load_file(hall)
    yield path
    for name in ("counts", "sizes"):
        sys.modules.pop(name, None)


def pillar_count():
    return int((~dunlab.generate("hall", seed=2).layout[1:-1, 1:-1]).sum())


def javascript():
    [source] = dunlab.export(dunlab.generate("hall"), "javascript").values()
    return source.decode()


def test_an_edit_to_a_module_beside_it_is_followed(sizes):
    assert pillar_count() == 1 and "MY_N = 1;" in javascript()
    before = reload_changed()
    assert reload_changed() == before
    saved = sizes.stat().st_mtime_ns
    sizes.write_text("N = 0\n")
    os.utime(sizes, ns=(saved, saved))  # Python's own cache takes this for the same file.
    assert reload_changed() != before
    assert pillar_count() == 0 and "MY_N = 0;" in javascript()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("\nN = (\n", "sizes.py, line 2: SyntaxError"),
        ("\nN = 1 // 0\n", "sizes.py, line 2: ZeroDivisionError"),
        (None, "counts.py, line 1: ModuleNotFoundError"),
    ],
)
def test_a_fault_in_a_module_beside_it_is_named_until_it_is_mended(sizes, text, said):
    sizes.write_text(text) if text else sizes.unlink()
    assert reload_changed()[0].error.startswith(said) and pillar_count() == 1
    sizes.write_text("N = 0\n")
    assert not reload_changed()[0].error and pillar_count() == 0


def test_a_warm_worker_sees_an_edit_to_a_module_beside_it(sizes):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        first = dunlab.survey("hall", range(3), executor=pool)
        sizes.write_text("N = 40\n")
        reload_changed()
        second = dunlab.survey("hall", range(3), executor=pool)
    assert second.equals(dunlab.survey("hall", range(3))) and not second.equals(first)


def test_the_command_line_gives_a_port_or_the_line_that_prevents_one(hall, capfd):
    command = ["generate", "hall", "--plugin", "hall.py", "--format", "csharp", "--output", "out"]
    assert main(command) == 0 and (hall.parent / "out" / "DunlabHall.cs").exists()
    hall.write_text(HALL.replace("[1:-1, 1:-1]", "[1::2, 1:-1]"))
    assert main(command) == 2
    said = f"hall.py, line {line_of('[1:-1')}: `floor[1::2, 1:-1]` is a slice with a step."
    assert said in capfd.readouterr().err


def test_it_reaches_processes_that_have_never_seen_its_file(hall):
    hall.write_text(HALL + '@dunlab.stat("Twice")\ndef twice(l): return 2 * l.stats["widest_row"]')
    load_file(hall)
    hall.unlink()
    here = dunlab.survey("hall", range(20), pillars=50)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert dunlab.survey("hall", range(20), pillars=50, executor=pool).equals(here)
    assert (here.twice == 2 * here.widest_row).all()


@pytest.mark.parametrize("first", ["dunlab", "hall, dunlab"])
def test_an_installed_package_needs_no_import_and_a_broken_one_only_warns(hall, first):
    (about := hall.parent / "halls-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: halls\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[dunlab.plugins]\nbad = lost\nhall = hall:Hall\n")
    code = f"import {first}; print(dunlab.Recipe.of('hall').values['pillars'])"
    done = python("-c", code, folder=hall.parent)
    assert done.stdout.split() == ["6"]
    assert "plug-in bad was left out. ModuleNotFoundError" in done.stderr


def test_the_example_makes_good_levels(hall):
    load_file(ROOT / "examples" / "burrow.py")
    for seed in range(24):
        level = dunlab.generate("burrow", seed=seed, locks=1)
        assert faults(level) == [] and level.stats["locked_doors"] == 1
        assert level.stats["regions_before"] >= 6 and level.stats["tunnel_percent"] > 0
