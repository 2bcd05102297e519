"""Editing a plug-in while `dunlab app` runs."""

import sys

import pytest
from playwright.sync_api import expect

from dunlab import Recipe
from dunlab.plugins.loading import load_file
from tests.support.pages import PATIENCE, run_app, settle, thumb_of, visit, wait_for_preview
from tests.support.plugins import HALL, line_of
from tests.support.server import serve


@pytest.mark.exhaustive
def test_saving_redraws_the_map_and_an_error_loses_no_setting(browser, tmp_path):
    (file := tmp_path / "hall.py").write_text(HALL)
    command = [sys.executable, "-m", "dunlab", "app", "--no-browser", "--plugin", str(file)]
    with serve(lambda port: [*command, f"--port={port}"]) as server:
        page = visit(browser, server.url)
        slider, picture = page.get_by_role("slider", name="Pillars"), page.locator("img.dunlab-map")
        slider.press("ArrowRight")
        page.wait_for_url("**pillars=7**")
        settle(page)
        first, patience = picture.get_attribute("src"), {"timeout": PATIENCE * 1000}

        for broken, said in (
            ("range(self.pillars))", "SyntaxError"),
            ("range(self.pilars)", "AttributeError"),
        ):
            file.write_text(HALL.replace("range(self.pillars)", broken))
            message = f"hall.py, line {line_of('range(')}: {said}"
            expect(page.get_by_role("alert").filter(has_text=message)).to_be_visible(**patience)
            expect(slider).to_have_value("7")

        file.write_text(HALL.replace("1:-1, 1:-1", "4:-4, 1:-1"))
        expect(page.get_by_role("alert")).to_have_count(0, **patience)
        expect(picture).not_to_have_attribute("src", first, **patience)
        file.write_text(HALL)
        expect(picture).to_have_attribute("src", first, **patience)
        assert "pillars=7" in page.url

        # Inside the subset the map follows a slider that is held, and outside it waits for release.
        page.mouse.move(*thumb_of(page, "Pillars")[:2])
        page.mouse.down()
        page.mouse.move(thumb_of(page, "Pillars")[0] + 40, thumb_of(page, "Pillars")[1])
        wait_for_preview(page)
        page.mouse.up()
        expect(page.locator("canvas.preview")).to_have_count(0, **patience)
        settle(page)
        second, pillars = picture.get_attribute("src"), int(slider.input_value())
        file.write_text(HALL.replace("1:-1, 1:-1", "4:-4:1, 1:-1"))
        expect(picture).not_to_have_attribute("src", second, **patience)
        settle(page)
        slider.press("ArrowRight")
        assert page.evaluate("document.body.dataset.preview") is None
        page.wait_for_url(f"**pillars={pillars + 1}**")
        page.context.close()


def test_renaming_the_generator_keeps_the_settings_and_the_drawing(registries, tmp_path):
    (file := tmp_path / "hall.py").write_text(HALL)
    load_file(file)
    own = {"pillars": 9, "drawing": "?\n??..", "pieces": [{"name": "rat"}]}
    app = run_app(Recipe.of("hall", 3, **own).link)
    file.write_text(HALL.replace('"hall"', '"great_hall"'))
    assert app.run().session_state["session"].a.load() == Recipe.of("great_hall", 3, **own)
