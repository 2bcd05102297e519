"""Terrains and a designer's art, in the real Godot 4 and Tiled."""

import json
import os
import random
import subprocess
from pathlib import Path

import numpy as np
import pytest

import dunlab
from dunlab import Surface, Tile
from dunlab.formats.exporting.atlas import CLOCKWISE, atlas_of
from dunlab.model.level import altered
from dunlab.model.surfaces import IS_DEEP
from dunlab.render.terrain import AROUND
from dunlab.render.tileset import SPRITES, entity_sprite, ground_sprites
from tests.support.formats import arena, dungeon, lakes, pixels_of, run_tiled, saved
from tests.support.own_art import hedge_garden
from tests.support.own_pieces import GOBLIN

HARNESS = Path(__file__).parents[1] / "data" / "godot" / "inspect_scenes.gd"
PROJECT = "config_version=5\n[navigation]\nworld/region_use_async_iterations=false\n"


def with_goblins():
    return dunlab.generate("rooms", seed=1, width=34, height=24, pieces=[GOBLIN])


def strokes_on(level, solid, count):
    """Dabs and scribbles. Floor keeps off the map's edge, where no wall could go round it."""
    chooser = random.Random(7)
    for number in range(count):
        terrain = chooser.choice([solid, "Floor"])
        edge = terrain == "Floor"
        xs, ys = range(edge, level.width - edge), range(edge, level.height - edge)
        x, y = chooser.choice(xs), chooser.choice(ys)
        near = [(a, b) for a in xs for b in ys if max(abs(a - x), abs(b - y)) < 5]
        cells = chooser.sample(near, chooser.choice([1, 3, len(near) // 2]))
        yield {"terrain": terrain, "cells": cells, "ignore_empty": number % 2 == 0}


def shapes(numbers):
    """What a brush decides: the type of each tile and a wall's shape, but not its look."""
    return [
        [
            (each.tile, each.around * (each.tile is Tile.WALL))
            for each in map(SPRITES.__getitem__, row)
        ]
        for row in numbers
    ]


@pytest.fixture(scope="module")
def in_godot(need, tmp_path_factory):
    """Each case: the level, its strokes, and what the engine saw."""
    folder, godot = tmp_path_factory.mktemp("game"), need(os.environ.get("DUNLAB_GODOT4", "godot"))
    cases = [(dungeon(), None, "Wall"), (arena(), None, "Obstacle"), (with_goblins(), 25, "Wall")]
    cases.append((lakes(), None, None))
    listed = []
    for number, (level, size, solid) in enumerate(cases):
        (place := folder / f"level{number}").mkdir()
        scene = saved(level, "godot4-scene", place, tileset=size and hedge_garden(size))
        strokes = list(strokes_on(level, solid, 60 if solid else 0))
        listed.append({"scene": f"res://{scene.relative_to(folder)}", "strokes": strokes})
    (folder / "cases.json").write_text(json.dumps(listed))
    (folder / "project.godot").write_text(PROJECT)
    (folder / HARNESS.name).write_text(HARNESS.read_text())
    log = ""
    for step in (["--import"], ["-s", HARNESS.name]):
        command = [godot, "--headless", "--path", folder, *step]
        done = subprocess.run(command, capture_output=True, text=True, timeout=200, check=True)
        log += done.stdout + done.stderr
    assert [line for line in log.splitlines() if "ERROR" in line or "WARNING" in line] == []
    seen = [json.loads(line[6:]) for line in log.splitlines() if line.startswith("scene {")]
    return [
        (level, each["strokes"], found)
        for (level, _, _), each, found in zip(cases, listed, seen, strict=True)
    ]


def walkable(level):
    found = level.floor & ~IS_DEEP[level.surface]
    for each in level.entities:
        found[each.y, each.x] &= not each.blocks
    return found


def test_godot_finds_a_path_to_the_exit_round_walls_lakes_and_barrels(in_godot):
    for level, _, found in in_godot:
        path = np.array(found["path"]) / (25 if level.draft.own else 16)
        ends = {each.kind: [each.x + 0.5, each.y + 0.5] for each in level.entities}
        assert path[[0, -1]].tolist() == [ends["start"], ends["exit"]]
        xs, ys = ((path[1:] + path[:-1]) / 2).astype(int).T
        assert walkable(level)[ys, xs].all()


def test_godot_finds_the_tiles_collision_areas_and_markers(in_godot):
    for level, _, found in in_godot:
        assert found["link"] == level.link
        for (y, x), number in np.ndenumerate(ground_sprites(level)):
            area, is_deep = level.area_map[y, x], IS_DEEP[level.surface[y, x]]
            assert found["cells"][y][x] == {
                "number": number,
                "type": Tile(level.tiles[y, x]).name.lower(),
                "surface": Surface(level.surface[y, x]).name.lower(),
                "solid": [is_deep or not level.floor[y, x]] * 2,
                "opaque": [not level.floor[y, x]] * 2,
                "occludes": level.tiles[y, x] in (Tile.WALL, Tile.OBSTACLE),
                "navigable": walkable(level)[y, x],
                "areas": [area] * 2 * bool(area >= 0 and not is_deep),
            }
        markers = [[e.kind, e.x, e.y, e.lock or 0, entity_sprite(e)] for e in level.entities]
        assert found["markers"] == markers


def test_an_area_notices_a_new_body_and_our_player_but_no_wall(in_godot):
    for level, _, found in in_godot:
        [start] = [level.area_map[e.y, e.x] for e in level.entities if e.kind == "start"]
        assert sorted(found["entered"]) == [["Layer1", start], ["Layer2", start]]


def test_godots_brush_picks_the_tiles_that_we_would(in_godot):
    met = set()
    for level, strokes, found in in_godot:
        floor, is_arena = level.floor.copy(), level is arena()
        for stroke, painted in zip(strokes, found["painted"], strict=True):
            xs, ys = np.transpose(stroke["cells"])
            floor[ys, xs] = stroke["terrain"] == "Floor"
            near = np.any([np.roll(np.pad(floor, 1), step, (0, 1)) for step in AROUND], axis=0)
            rock = Tile.OBSTACLE if is_arena else np.where(near[1:-1, 1:-1], Tile.WALL, Tile.VOID)
            tiles = np.where(floor, Tile.FLOOR, rock).astype(np.uint8)
            ours = ground_sprites(altered(level, tiles=tiles))
            assert np.argwhere(np.not_equal(shapes(painted), shapes(ours))).tolist() == [], stroke
            met.update(*shapes(painted))
    assert len({shape for shape in met if shape[0] in (Tile.WALL, Tile.VOID)}) == 47


@pytest.mark.parametrize("syntax", ["tmx", "tmj"])
def test_tiled_keeps_the_terrain_and_each_wall_fits_its_neighbours(syntax, need, tmp_path):
    level, again = dungeon(), tmp_path / "again.json"
    run_tiled(
        need, tmp_path, "tiled", "--export-map", "json", saved(level, syntax, tmp_path), again
    )
    document = json.loads(again.read_text())
    [wangset] = document["tilesets"][0]["wangsets"]
    assert (wangset["type"], [each["name"] for each in wangset["colors"]]) == ("mixed", ["Wall"])
    ids = {each["tileid"]: tuple(each["wangid"]) for each in wangset["wangtiles"]}
    pillar = (0,) * 8  # Tiled lists no tile that joins nothing.
    assert len({*ids.values(), pillar}) == 47
    [walls] = [layer["data"] for layer in document["layers"] if layer["name"] == "walls"]
    walls = np.reshape(walls, level.tiles.shape)
    rock = np.pad(walls > 0, 1, constant_values=True)
    for y, x in np.argwhere(walls):
        cells = (
            (rock[y + 1 + b, x + 1 + a], rock[y + 1 + b, x + 1], rock[y + 1, x + 1 + a])
            for a, b in CLOCKWISE
        )
        assert ids.get(walls[y, x] - 1, pillar) == tuple(map(all, cells))


def test_tiled_draws_a_designers_art_as_our_picture_does(need, tmp_path):
    level, art = with_goblins(), hedge_garden(24)
    path = saved(level, "tmx", tmp_path, tileset=art)
    run_tiled(need, tmp_path, "tmxrasterizer", path, tmp_path / "drawn.png")
    [ours] = dunlab.export(level, "png", tileset=art).values()
    drawn = pixels_of((tmp_path / "drawn.png").read_bytes()).astype(int)
    assert drawn.shape == (24 * level.height, 24 * level.width, 4)
    assert abs(drawn - pixels_of(ours)).max() <= 2  # Qt rounds soft edges in its own way.
    assert dunlab.load(path) == level


def test_a_brush_has_a_tile_for_every_shape_and_lays_no_shadows():
    picked = [each for each in atlas_of(dungeon()).terrain if each.chance]
    assert len({each.rock for each in picked if each.tile in (Tile.WALL, Tile.VOID)}) == 47
    assert [each.tile for each in picked if all(each.rock)] == [Tile.VOID]
    assert not any(SPRITES[each.number].around for each in picked if each.tile is Tile.FLOOR)
