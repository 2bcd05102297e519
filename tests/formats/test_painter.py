"""The browser's painter gives the pixels that dunlab draws, so one can stand in for the other."""

import base64

import numpy as np
import pytest

import dunlab
from dunlab.core.seeds import seed_number
from dunlab.formats.web.painter import painter_data, painter_source
from dunlab.render import scene
from tests.support.pages import pixels_of

PAINT = """async ([source, data, { rows, entities }, seed, tileSize]) => {
  const { default: Painter } = await import(`data:text/javascript;base64,${source}`);
  const level = { mapWidth: rows[0].length, mapHeight: rows.length, entities };
  level.tileAt = (x, y) => rows[y][x];
  const canvas = document.querySelector("canvas");
  (await Painter.load(data)).paint(canvas, level, { seed: BigInt(seed), tileSize });
}"""
GOBLINS = [{"name": "goblin", "least": 3, "most": 6}]
RECIPES = {
    "cave": {"seed": "goblin", "theme": "cave", "furnish": True},
    "rooms": {"seed": -(2**63), "locks": 2, "pieces": GOBLINS},
    "arena": {"seed": 3, "obstacle_min_height": 7.5, "obstacle_max_height": 0.3},
    "maze": {"seed": 4, "theme": "print"},
}


@pytest.fixture(scope="module")
def page(browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content("<canvas></canvas>")
        yield page


# The browser shrinks sprites, and rounds colours, a little differently.
@pytest.mark.parametrize(("size", "tolerance"), [(16, 2), (8, 4), (5, 1), (3, 1), (1, 0)])
@pytest.mark.parametrize("generator", RECIPES)
def test_it_paints_what_dunlab_draws(page, generator, size, tolerance):
    level = dunlab.generate(generator, width=41, height=31, **RECIPES[generator])
    entities = [
        {"kind": str(e.kind), "x": e.x, "y": e.y, "facing": str(e.facing)}
        | {"look": e.look, "lock": e.lock or 0}
        for e in level.entities
    ]
    source = base64.b64encode(painter_source().encode()).decode()
    ported = {"rows": level.tiles.tolist(), "entities": entities}
    seed = str(seed_number(level.recipe.seed))
    page.evaluate(PAINT, [source, painter_data(level), ported, seed, size])
    painted = pixels_of(page.locator("canvas")).astype(int)
    assert np.abs(painted - scene.draw(level, size, None)).max() <= tolerance
