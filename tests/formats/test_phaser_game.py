"""The Phaser game, installed and started as its README says, and played by its keyboard.

The tests that play it need npm to fetch Phaser, so they are left to the exhaustive run.
"""

import os
import re
import signal
import subprocess

import numpy as np
import pytest

import dunlab
from dunlab.cli import main
from dunlab.render.tileset import SPRITES, entity_sprite, surface_sprites
from tests.support.game import solution_of

POND = "???????\n?.....?\n?.-=}.?\n?./|_.?\n?..6..?\n?.....?"
RECIPE = dunlab.Recipe.of(
    "rooms", seed="goblin", width=34, height=24, locks=1, drawing=POND, pieces=[{"name": 'o"rc'}]
)
# The test steps the game itself, so that a busy machine cannot make the player overshoot a tile.
WALK = """(tiles) => {
  const [scene] = game.scene.scenes;
  const { level, player } = scene;
  const press = (type, keyCode) => dispatchEvent(new KeyboardEvent(type, { keyCode }));
  game.loop.stop();
  for (const [x, y] of tiles) {
    for (let frame = 0; frame < 30 && scene.level === level; frame++) {
      const [east, south] = [(x + 0.5) * 16 - player.x, (y + 0.5) * 16 - player.y];
      if (Math.max(Math.abs(east), Math.abs(south)) < 2) break;
      const key = Math.abs(east) > Math.abs(south) ? (east > 0 ? 39 : 37) : south > 0 ? 40 : 38;
      press("keydown", key);
      game.headlessStep((window.now = (window.now ?? 0) + 1000 / 60), 1000 / 60);
      press("keyup", key);
    }
  }
  return [scene.player.x, scene.player.y].map((pixels) => Math.floor(pixels / 16));
}"""
SHOWN = """() => {
  const [scene] = game.scene.scenes;
  const frames = ({ layer }) => layer.data.map((row) => row.map((tile) => tile.index));
  const pieces = scene.pieces.getChildren();
  const layers = scene.children.list.slice(0, 2).map(frames);
  return [...layers, pieces.map(({ x, y, frame }) => [x >> 4, y >> 4, frame.name])];
}"""


@pytest.fixture(scope="module")
def address(need, tmp_path_factory):
    npm, folder = need("npm"), tmp_path_factory.mktemp("phaser")
    for name, data in dunlab.export(dunlab.floors(RECIPE, 2), "phaser").items():
        (folder / name.partition("/")[2]).write_bytes(data)
    install = [npm, "install", "--no-audit", "--no-fund", "--prefer-offline", "--fetch-retries=0"]
    if subprocess.run(install, cwd=folder, timeout=300).returncode:
        (pytest.fail if os.environ.get("DUNLAB_NO_SKIPS") else pytest.skip)("npm got no Phaser")
    options = {"stdout": subprocess.PIPE, "text": True, "start_new_session": True}
    plain = os.environ | {"NO_COLOR": "1"}
    with subprocess.Popen([npm, "start"], cwd=folder, env=plain, **options) as server:
        try:
            yield next(found[0] for line in server.stdout if (found := re.search(r"http\S+", line)))
        finally:
            os.killpg(server.pid, signal.SIGTERM)


@pytest.fixture
def game(browser, address):
    page, faults = browser.new_page(viewport={"width": 480, "height": 360}), []
    page.on("pageerror", lambda error: faults.append(error))

    def load(query):
        page.goto(address + query)
        page.get_by_text("Walk with the arrow keys").wait_for()
        return page

    yield load
    page.close()
    assert faults == []


def assert_shown(page, level):
    ground, surfaces, pieces = page.evaluate(SHOWN)
    assert surfaces == surface_sprites(level).tolist()
    assert np.array_equal([[SPRITES[frame].tile for frame in row] for row in ground], level.tiles)
    assert pieces == [[e.x, e.y, entity_sprite(e)] for e in level.entities if e.kind != "start"]


@pytest.mark.exhaustive
def test_the_solution_leads_through_the_lock_to_the_floor_below(game):
    page, floors = game("?seed=goblin"), dunlab.floors(RECIPE, 2)
    assert_shown(page, floors[0])
    assert floors[0].stats["key_detour"] > 0
    page.evaluate(WALK, solution_of(floors[0]))
    assert page.get_by_role("status").inner_text().startswith("Seed goblin, floor 2. You reached")
    assert_shown(page, floors[1])


@pytest.mark.exhaustive
def test_walls_water_and_a_locked_door_stop_the_player(game):
    page, level = game("?seed=goblin"), dunlab.floors(RECIPE, 2)[0]
    way = solution_of(level)
    x, y = page.evaluate(WALK, [(way[0][0], -9)] * 20)
    assert level.floor[y, x] and x == way[0][0]
    [door] = [[e.x, e.y] for e in level.entities if e.kind == "door" and e.lock]
    before = way[way.index(door) - 1]
    put = "([x, y]) => game.scene.scenes[0].player.body.reset(x * 16 + 8, y * 16 + 8)"
    page.evaluate(put, [1, 2])
    assert page.evaluate(WALK, [(5, 2)]) == [2, 2]  # through the shallows, up to the deep water
    page.evaluate(put, [2, 4])
    assert page.evaluate(WALK, [(3, 4), (4, 4)]) == [4, 4]  # through a one-way door
    assert page.evaluate(WALK, [(3, 4), (2, 4)]) == [4, 4]
    page.evaluate(put, [3, 5])
    assert page.evaluate(WALK, [(3, 4)]) == [3, 5]  # nor into it from the side
    assert page.evaluate(WALK, [(2, 5), (2, 4), (3, 4), (3, 5)]) == [3, 4]  # nor out of it
    page.evaluate(put, before)
    assert page.evaluate(WALK, [door]) == before
    assert "Locked. Find key 1." in page.get_by_role("status").inner_text()


@pytest.mark.exhaustive
def test_a_wide_door_opens_as_one(game):
    page = game("?seed=goblin")
    opened = page.evaluate("""async () => {
      const [scene] = game.scene.scenes;
      const level = Object.assign(new scene.level.constructor(), { bodySize: 3 });
      level.generate(1);
      scene.scene.restart({ seed: 1, level });
      await new Promise((done) => scene.events.once("create", done));
      const pieces = scene.pieces.getChildren();
      const isPlainDoor = ({ kind, lock }) => kind === "door" && !lock;
      scene.meet(pieces.find((piece) => isPlainDoor(piece.getData("entity"))));
      return pieces.filter((piece) => !piece.active).map((piece) => piece.getData("entity").kind);
    }""")
    assert opened == ["door"] * 3


@pytest.mark.exhaustive
def test_each_load_makes_a_new_level(game):
    seeds = set()
    for _ in range(2):
        page = game("")
        seeds.add(seed := re.search(r"\d+", page.get_by_role("status").inner_text())[0])
        assert_shown(page, dunlab.floors(RECIPE, 2, seed=seed)[0])
    assert len(seeds) == 2


def test_a_second_export_keeps_the_game_and_brings_the_new_settings(tmp_path):
    export = ["generate", "cave", "--seed", "7", "--format", "phaser", "-o", str(tmp_path)]
    main(export)
    folder = tmp_path / "cave-7-phaser"
    (folder / "game.js").write_text("mine")
    main([*export, "--loops", "3"])
    [(name, port)] = dunlab.export(dunlab.generate("cave", seed=7, loops=3), "javascript").items()
    assert ((folder / "game.js").read_text(), (folder / name).read_bytes()) == ("mine", port)
