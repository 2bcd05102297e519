"""The plan's editor, as an impatient designer uses it."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

import dunlab
from tests.support.editor import Editor
from tests.support.pages import copied_link, settle
from tests.support.plans import text_of

QUEST = dunlab.preset("Quest")


def linked(page):
    return dunlab.from_link(urlsplit(copied_link(page)).query)


def test_the_seeds_plan_becomes_the_designers_own(open_app):
    page = open_app(QUEST.link)
    page.get_by_role("button", name="See the plan").click()
    before = dunlab.generate(QUEST)
    expect(page.get_by_label("The plan", exact=True)).to_have_value(text_of(before))
    expect(page.get_by_role("button", name="Edit this plan")).to_be_in_viewport(ratio=1)
    expect(page.locator(".end.exit")).to_be_visible()
    expect(page.locator(".end.exit b")).to_be_hidden()  # It would cover the name of its room.
    page.get_by_role("button", name="Edit this plan").click()
    expect(page.get_by_role("slider", name="Shortcuts")).to_have_count(0)
    after = linked(page)
    assert (after.recipe.values["plan"], after.entities) == (text_of(before), before.entities)


def test_a_refused_plan_waits_while_the_designer_looks_elsewhere(open_app):
    page = open_app(f"playground.view=draw&{QUEST.replace(plan='Gate - Hub').link}")
    box, draft = page.get_by_label("The plan", exact=True), "Gate -A- Hub\nHub: key A"
    box.fill(draft)
    page.get_by_text("Vaults", exact=True).click()
    expect(page.get_by_text("waits in its box. Line 1 of plan")).to_be_visible()
    settle(page)
    page.get_by_text("Plan", exact=True).click()
    expect(box).to_have_value(draft)
    expect(page.locator(".st-key-plan-editor")).to_contain_text("Line 1 of plan")
    box.fill("Gate -A- Hub\nGate: key A")
    assert "Gate: key A" in linked(page).recipe.values["plan"]


def test_a_vault_takes_a_rooms_name_once_it_has_the_doorways(open_app):
    recipe = QUEST.replace(plan="Gate - Hub - Lair", vaults="[New]\n#####\n#...#\n#...#\n##.##")
    page = open_app(f"playground.view=draw&playground.edit=vaults&{recipe.link}")
    page.get_by_label("Name", exact=True).fill("Hub")
    page.keyboard.press("Enter")
    expect(page.get_by_text("needs a doorway")).to_be_visible()
    Editor(page).drag((2, 0))
    expect(page.get_by_text("needs a doorway")).to_have_count(0)
    assert linked(page).recipe.values["vaults"].startswith("[Hub]\n##.##")


def test_typed_text_is_kept_and_shown_as_text(open_app):
    page, name = open_app(QUEST.link), '<b>"A\\N" & B</b>'
    page.get_by_role("button", name="See the plan").click()
    page.get_by_role("button", name="Edit this plan").dblclick()
    box, graph = page.get_by_label("The plan", exact=True), page.locator(".stGraphVizChart")
    box.fill("Gate -A- Hub\nHub: key A")
    page.get_by_role("button", name="Next seed").click()
    expect(page.get_by_text("Line 1 of plan: key A")).to_be_in_viewport(ratio=1)
    expect(box).to_have_value("Gate -A- Hub\nHub: key A")
    box.fill(f"gate--{name}")
    page.get_by_role("button", name="Next seed").click()
    settle(page)
    expect(graph.get_by_text(name, exact=True)).to_be_visible()
    assert linked(page).recipe.values["plan"] == f"gate - {name}"
