"""The browser's painter gives the pixels that dunlab draws, so one can stand in for the other."""

import base64

import numpy as np
import pytest

import dunlab
from dunlab.formats.web.painter import obstacle_settings, theme_data
from dunlab.formats.web.sources import file_text
from dunlab.render import scene
from tests.support.formats import LAKES
from tests.support.pages import pixels_of
from tests.support.ports import source_of

PAINT = """async ([sources, data, options]) => {
  const modules = sources.map((source) => import(`data:text/javascript;base64,${source}`));
  const [Painter, Dungeon] = (await Promise.all(modules)).map((module) => module.default);
  const level = new Dungeon();
  level.generate();
  (await Painter.load(data)).paint(document.querySelector("canvas"), level, options);
}"""
GOBLINS = [{"name": "goblin", "least": 3, "most": 6}]
RECIPES = {
    "cave": {"seed": "goblin", "theme": "cave", "furnish": True},
    "rooms": {"seed": -(2**63), "locks": 2, "pieces": GOBLINS},
    "arena": {"seed": 3, "obstacle_min_height": 7.5, "obstacle_max_height": 0.3},
    "walker": {"seed": 5, "theme": "island", "drawing": LAKES.replace("#\n", ".\n")},
    "maze": {"seed": 4, "theme": "print"},
}


@pytest.fixture(scope="module")
def page(browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content("<canvas></canvas>")
        yield page


# The browser shrinks sprites, and rounds flat colours, a little differently.
@pytest.mark.parametrize(("size", "tolerance"), [(16, 0), (8, 4), (5, 1), (3, 1), (1, 0)])
@pytest.mark.parametrize("generator", RECIPES)
def test_it_paints_what_dunlab_draws(page, generator, size, tolerance):
    level = dunlab.generate(generator, width=41, height=31, **RECIPES[generator])
    texts = file_text("formats/web/painter.js"), source_of(level.recipe, "javascript")[1]
    sources = [base64.b64encode(text.encode()).decode() for text in texts]
    options = {"tileSize": size, "settings": obstacle_settings(level.recipe)}
    page.evaluate(PAINT, [sources, theme_data(level.theme, level.draft.own), options])
    painted = pixels_of(page.locator("canvas")).astype(int)
    assert np.abs(painted - scene.draw(level, size, None)).max() <= tolerance
