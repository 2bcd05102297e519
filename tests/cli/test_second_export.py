"""A second export into the same place destroys no edits."""

from pathlib import Path

import pytest

import dunlab
from dunlab.cli import main
from tests.support.formats import main_file, run_tiled

EDITORS = ["tmx", "tmj", "ldtk", "tscn"]


@pytest.fixture
def export(capfd, tmp_path, monkeypatch):
    def export(format, *more):
        arguments = ["generate", "cave", "--width", "24", "--format", format, "-o", "out/", *more]
        return main(arguments), *capfd.readouterr()

    monkeypatch.chdir(tmp_path)
    return export


def fresh(format, **settings):
    return main_file(dunlab.generate("cave", width=24, **settings), format)[1]


def edit(path):
    path.write_bytes(edited := path.read_bytes().replace(b"1", b"2", 1) + b" ")
    return edited


def test_a_project_gets_the_new_level_script_and_what_is_missing(export):
    export("godot4-project", "--seed", "7")
    game = Path("out/cave-7-game")
    edited = edit(game / "player/player.gd")
    (game / "hud/hud.gd").unlink()
    status, _, err = export("godot4-project", "--seed", "7", "--locks", "2")
    assert (status, (game / "player/player.gd").read_bytes()) == (0, edited)
    assert "Kept your out/cave-7-game/player/player.gd." in err
    assert (game / "level/dunlab_cave.gd").read_bytes() == fresh("gd", seed=7, locks=2)
    assert (game / "hud/hud.gd").exists()
    export("godot4-project", "--seed", "7", "--force")
    assert (game / "player/player.gd").read_bytes() != edited


@pytest.mark.parametrize("suffix", EDITORS)
def test_an_edited_map_is_replaced_only_by_force_and_the_others_are_written(export, suffix):
    export(suffix, "--seeds", "1..2")
    first, second = (Path(f"out/cave-{seed}.{suffix}") for seed in (1, 2))
    edited = edit(first)
    status, _, err = export(suffix, "--seeds", "1..2", "--locks", "1")
    assert (status, first.read_bytes()) == (2, edited)
    assert f"Did not replace {first}," in err and "--force" in err
    assert second.read_bytes() == fresh(suffix, seed=2, locks=1)
    assert export(suffix, "--seed", "1", "--force")[0] == 0
    assert first.read_bytes() == fresh(suffix, seed=1)


@pytest.mark.parametrize("suffix", EDITORS)
def test_an_edit_that_keeps_the_length_counts_and_line_endings_do_not(export, suffix):
    export(suffix, "--seed", "1")
    path = Path(f"out/cave-1.{suffix}")
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert export(suffix, "--seed", "1", "--locks", "1")[0] == 0
    path.write_bytes(path.read_bytes().replace(b"1", b"2", 1))
    assert export(suffix, "--seed", "1")[0] == 2


def test_a_map_that_tiled_saved_is_kept(export, need, tmp_path):
    export("tmx", "--seed", "1")
    run_tiled(need, tmp_path, "tiled", "--export-map", "tmx", "out/cave-1.tmx", "out/cave-1.tmx")
    assert export("tmx", "--seed", "1", "--locks", "1")[0] == 2


@pytest.mark.parametrize(("format", "status"), [("tmx", 0), ("tileset-template", 2)])
def test_a_picture_that_was_painted_on_is_kept(export, format, status):
    export(format)
    assert export(format)[::2] == (0, "")
    [picture] = Path("out").glob("*.png")
    edited = edit(picture)
    assert (export(format)[0], picture.read_bytes()) == (status, edited)
