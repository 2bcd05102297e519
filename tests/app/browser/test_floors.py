"""Floors in the app: the stack, one floor of it, and the way down."""

import zipfile

import pytest
from playwright.sync_api import expect

import dunlab
from tests.support.pages import choose, copied_link, export_to
from tests.support.play import place, press, solution_keys, stop_the_clock

RECIPE = dunlab.Recipe.of("cave", seed=7, width=30, height=20)
STACK = f"floors=3&to=width%3D40&{RECIPE.link}"


def levels():
    return dunlab.floors(RECIPE, 3, to={"width": 40})


@pytest.mark.exhaustive
def test_a_floor_opens_from_the_stack_with_its_own_link_and_all_are_exported(open_app):
    page = open_app(f"page=compare&to=width%3D40&{RECIPE.link}")
    page.get_by_role("radio", name="Floors").click()
    expect(page.locator(".gallery article")).to_have_count(5)
    choose(page, "How many floors", "3 floors")
    expect(page.locator(".gallery .title")).to_have_text(["Floor 1", "Floor 2", "Floor 3"])

    page.get_by_role("button", name="Open Floor 2").click()
    page.get_by_text("Floor 2 of 3").wait_for()
    assert dunlab.from_link(copied_link(page)) == levels()[1]
    expect(page.get_by_role("textbox", name="Seed")).to_have_value("7")
    page.get_by_role("button", name="Floor below").click()
    page.get_by_text("Floor 3 of 3").wait_for()
    page.wait_for_url(lambda url: "on_floor=3" in url)  # A run writes the address last.
    page.reload()
    page.get_by_text("Floor 3 of 3").wait_for()

    page.get_by_role("button", name="All floors").click()
    page.get_by_text("Export these floors").click()
    export_to(page, "LDtk")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download", exact=True).click()
    with zipfile.ZipFile(download.value.path()) as archive:
        files = [(name, archive.read(name)) for name in archive.namelist()]
    assert files == list(dunlab.export(levels(), "ldtk").items())


def test_play_leads_down_to_the_tile_where_the_walk_ended(open_app):
    page = open_app(f"playground.view=play&on_floor=2&{STACK}")
    page.locator(".play:not([inert])").wait_for()
    stop_the_clock(page)
    press(page, " ".join(solution_keys(levels()[1])))
    page.clock.run_for(1000)
    ended_at = place(page)
    page.clock.resume()
    page.get_by_role("button", name="Next floor").dblclick(delay=20)
    expect(page.locator(".shortest")).to_have_text(f"shortest {len(solution_keys(levels()[2]))}")
    page.get_by_text("Floor 3 of 3").wait_for()
    assert place(page) == ended_at


@pytest.mark.exhaustive
def test_the_survey_judges_every_floor_and_opens_one_that_fails(open_app):
    rule = "route_length >= 30"
    table = dunlab.survey(RECIPE, range(40), rules=rule, floors=3, to={"width": 40})
    seed, floor = table[~table["passed"]][["seed", "floor"]].iloc[0]
    page = open_app(f"page=survey&survey.tab=floors&survey.floor_seeds=40&rules={rule}&{STACK}")
    page.get_by_role("button", name="Survey floors").click()
    page.get_by_text(f"{round(40 * table.attrs['pass_rate'])} of 40 seeds").wait_for()
    page.get_by_role("button", name=f"Open Seed {seed}, floor {floor}").click()
    page.get_by_text(f"Floor {floor} of 3").wait_for()
    wanted = dunlab.floors(RECIPE, 3, to={"width": 40}, seed=seed)[floor - 1]
    assert dunlab.from_link(copied_link(page)) == wanted
