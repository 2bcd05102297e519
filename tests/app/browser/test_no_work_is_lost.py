"""An impatient designer, who types without Enter, leaves, reloads and goes Back, on any line."""

import io
import re
from urllib.parse import parse_qsl, urlencode, urlsplit

import pandas as pd
import pytest
from playwright.sync_api import expect

import dunlab
from dunlab.formats.native.recipe_file import read_recipe_file, write_recipe_file
from dunlab.recipes.presets import PRESETS
from tests.support.pages import (
    PATIENCE,
    copied_link,
    export_to,
    pick,
    settle,
    take_a_match,
    wait_for_answer,
)
from tests.support.server import ROOT, serve

CAVE = dunlab.Recipe.of("cave", seed=5, width=30, height=24, loops=3, density=0.47)
RULES = "route_length >= 9000\nopen_percent between 30 and 45"
LONG_TUNE = "page=survey&survey.tab=tune&survey.budget=100000"
SLOW_CAVE = CAVE.replace(width=44, height=44, loops=20, connect="reject", kill=3, overpop=5)


@pytest.fixture(scope="module")
def server(browser):
    """Its budget admits jobs that outlast any test."""
    with serve(env={"DUNLAB_BUDGET": str(10**11)}) as running:
        yield running


@pytest.fixture
def visit(open_on_any_line):
    """Each step waits for what it needs, and never for the page to be at rest."""

    def open_page(query):
        page = open_on_any_line(query)
        page.set_default_timeout(PATIENCE * 1000)
        return page

    expect.set_options(timeout=PATIENCE * 1000)
    yield open_page
    expect.set_options(timeout=None)


def click(page, name, role="button"):
    page.get_by_role(role, name=name).click()


def box(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def shared(page):
    """The recipe, and the other values, in the link that Copy link gives."""
    link = copied_link(page)
    return dunlab.from_link(link).recipe, dict(parse_qsl(urlsplit(link).query))


def downloaded(page, label):
    with page.expect_download() as started:
        page.get_by_role("button").filter(has=page.get_by_text(label, exact=True)).click()
    return started.value.path().read_bytes()


def upload(page, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.locator("input[type=file]").set_input_files(file)


def progress(page, title):
    return page.get_by_text(re.compile(f"{title}: [0-9,]+ of [0-9,]+ maps"))


def switch_to(page, generator, name):
    pick(page, generator, name)
    expect(page).to_have_url(re.compile(f"generator={generator}"))


@pytest.mark.exhaustive
def test_leaving_a_running_tuner_many_times_loses_nothing(visit):
    page = visit(f"{LONG_TUNE}&{SLOW_CAVE.link}")
    tries = page.get_by_role("spinbutton", name="Maps to try")
    box(page, "Rules").fill(RULES)
    click(page, "Auto-tune")
    expect(progress(page, "Auto-tune")).to_be_visible()
    tool = page.locator(".st-key-survey-tool")
    ways = {
        "Playground": "Survey",
        "Sweep": "Auto-tune",
        "Import": "Survey",
        "Seed hunt": "Auto-tune",
    }
    for turn, (away, back) in enumerate([*ways.items()] * 3):
        menu = page.locator(".st-key-page") if back == "Survey" else tool
        click(menu, away, "radio")
        if turn % 3:  # Otherwise it comes back before it has even left.
            expect(tries).to_have_count(0)
        click(menu, back, "radio")
        # Or what follows could look at the page as it was before it left.
        assert shared(page)[1]["survey.tab"] == "tune"
        settle(page)
        expect(tries).to_have_value("100000")
        expect(box(page, "Rules")).to_have_value(RULES)
        expect(page.locator(".st-key-cave-loops input")).to_have_value("20")
    recipe, fields = shared(page)
    assert (recipe, fields["rules"], fields["survey.budget"]) == (SLOW_CAVE, RULES, "100000")
    click(page, "Cancel")
    expect(progress(page, "Auto-tune")).to_have_count(0)


def test_the_link_and_the_files_have_what_was_typed_without_enter(visit):
    page = visit(CAVE.link)
    page.get_by_text("Export", exact=True).click()
    page.locator(".st-key-fold-SIZE summary").click()
    width = page.get_by_role("spinbutton", name="Exact width")

    box(page, "Seed").fill("goblin")
    assert shared(page)[0] == CAVE.replace(seed="goblin")
    width.fill("33")
    assert shared(page)[0] == CAVE.replace(seed="goblin", width=33)

    export_to(page, "Data")
    box(page, "Seed").fill("77")
    level = dunlab.generate(CAVE, seed=77, width=33)
    assert [downloaded(page, "Download")] == list(dunlab.export(level, "json").values())
    export_to(page, "Data", "Recipe")
    width.fill("41")
    recipe = read_recipe_file(downloaded(page, "Download"))[0]
    assert recipe == CAVE.replace(seed=77, width=41)

    click(page, "Compare", "radio")
    box(page, "Seeds to compare").fill("8, 9")
    assert list(pd.read_csv(io.BytesIO(downloaded(page, "Download CSV"))).seed) == [8, 9]


def test_one_click_gives_one_file_whatever_follows_it(visit):
    page, files = visit(f"page=compare&seeds=1,2&{CAVE.link}"), []
    page.on("download", lambda file: files.append(file.suggested_filename))
    click(page, "Download CSV")
    click(page, "Import", "radio")
    click(page, "Playground", "radio")
    click(page, "Next seed")
    assert shared(page)[0].seed == 6 and files == ["dunlab-compare.csv"]


def test_back_clears_unsent_text_and_undo_brings_it_back(visit):
    page = visit(CAVE.link)
    click(page, "Next seed")
    expect(page).to_have_url(re.compile("seed=6"))
    expect(box(page, "Seed")).to_have_value("6")
    box(page, "Seed").fill("unsent")
    page.go_back()
    expect(box(page, "Seed")).to_have_value("5")
    wait_for_answer(page)  # The text follows the address, and a click now could be merged over it.
    assert shared(page)[0] == CAVE
    click(page, "Undo")
    expect(box(page, "Seed")).to_have_value("unsent")


def test_tuning_is_kept_through_a_reload_a_preset_and_back(visit):
    page = visit(CAVE.link)
    switch_to(page, "walker", "Tutorial walker")
    before = page.url
    page.locator(".st-key-walker-fill input").press("ArrowRight")
    expect(page).not_to_have_url(before)
    walkers = shared(page)[0]

    page.reload()
    assert shared(page)[0] == walkers
    switch_to(page, "rooms", "Dungeon")
    page.evaluate("history.go(-3)")
    expect(page.locator(".st-key-cave-loops")).to_be_visible()
    pick(page, "kept", "Tutorial walker, tuned")
    assert shared(page)[0] == walkers


def test_a_second_job_leaves_the_first_running_and_each_bar_is_named(visit):
    query = urlencode({"rules": RULES, "survey.hunt_seeds": 100_000})
    page = visit(f"{LONG_TUNE}&{query}&{SLOW_CAVE.link}")
    click(page, "Auto-tune")
    click(page, "Seed hunt", "radio")
    click(page, "Hunt")
    expect(progress(page, "Seed hunt")).to_be_visible()
    expect(progress(page, "Auto-tune")).to_be_visible()
    page.get_by_role("button", name="Cancel").first.click()
    expect(progress(page, "Auto-tune")).to_have_count(0)
    expect(progress(page, "Seed hunt")).to_be_visible()
    click(page, "Cancel")
    expect(progress(page, "Seed hunt")).to_have_count(0)


def test_opening_a_b_map_keeps_a_and_undo_takes_back_the_first_pin(visit):
    page = visit(f"page=compare&compare.mode=settings&seeds=1,2&b.loops=6&{CAVE.link}")
    click(page, "Hold seed 2")
    assert shared(page)[1]["pins"] == "2"
    click(page, "Undo")
    assert "pins" not in shared(page)[1]
    click(page, "Open Seed 2, settings B")
    expect(page.get_by_text("A and B have changed places")).to_be_visible()
    recipe, fields = shared(page)
    assert (recipe, fields["b.loops"]) == (CAVE.replace(seed=2, loops=6), "3")
    click(page, "Undo")
    recipe, fields = shared(page)
    assert (recipe, fields["b.loops"]) == (CAVE, "6")


def test_a_preset_keeps_a_typed_seed(visit):
    page, name = visit(""), list(PRESETS)[1]
    box(page, "Seed").fill("goblin")
    pick(page, PRESETS[name].recipe.generator, name)
    assert shared(page)[0] == PRESETS[name].recipe.replace(seed="goblin")


@pytest.mark.exhaustive
def test_rules_that_a_map_replaced_come_back_with_undo(visit):
    page = visit(f"page=import&{urlencode({'rules': RULES})}&{CAVE.link}")
    upload(page, "halls.txt", (ROOT / "tests/data/halls.txt").read_bytes())
    take_a_match(page)
    expect(page.get_by_text("Your rules were replaced")).to_be_visible()
    recipe, fields = shared(page)
    assert recipe.generator == "rooms" and "room_count between 2 and 6" in fields["rules"]
    click(page, "Undo")
    recipe, fields = shared(page)
    assert (recipe, fields["rules"]) == (CAVE, RULES)


def test_an_imported_recipe_keeps_its_own_rules_even_an_unreadable_one(visit):
    rules = ("loops > 1", "rout_lenth >> 3")
    page = visit(f"page=import&{urlencode({'rules': RULES})}")
    upload(page, "cave.toml", write_recipe_file(CAVE, rules))
    expect(page.get_by_text("You can mend it on the Survey page")).to_be_visible()
    page.get_by_text("Export", exact=True).click()
    export_to(page, "Data", "Recipe")
    assert read_recipe_file(downloaded(page, "Download"))[:2] == (CAVE, rules)
    click(page, "Open in the playground")
    recipe, fields = shared(page)
    assert (recipe, fields["rules"]) == (CAVE, "\n".join(rules))
