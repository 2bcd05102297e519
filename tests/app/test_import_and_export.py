"""The Import page and the export panel, without a browser."""

import sys
from functools import partial

import numpy as np
import pytest

import dunlab
from dunlab.analysis.rules import parse_rules
from dunlab.app import budget
from dunlab.app.components.files.destinations import DESTINATIONS
from dunlab.app.pages import import_matches
from dunlab.app.pages.import_state import Uploads
from dunlab.formats.exporting.files import zipped
from dunlab.formats.exporting.registry import FORMATS
from dunlab.plugins.loading import load_file
from tests.support.formats import arena, dungeon, floor_of, main_file, png_of
from tests.support.pages import run_app
from tests.support.plugins import HALL

PIT = b"5,5,5,5,5\n5,8,9,8,5\n5,5,5,5,5\n"


def upload(app, name, data):
    app.file_uploader[0].set_value((name, data, "application/octet-stream")).run()
    assert not app.exception
    return app


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception


def turn_to(app, page):
    app.button_group(key="page").set_value(page).run()


def imported(app):
    return app.session_state["session"].parts[Uploads].file


def errors(app):
    return " ".join(error.value for error in app.error).replace("\\", "")


@pytest.fixture
def app():
    return run_app("page=import")


@pytest.fixture
def small_budget(monkeypatch):
    monkeypatch.setattr(budget, "limit", lambda: 30_000)


def test_our_own_export_opens_without_a_question_and_leads_to_its_settings(app):
    upload(app, *main_file(dungeon(), "tmx"))
    assert imported(app).level == dungeon() and not app.multiselect
    press(app, "Open in the playground")
    assert app.session_state["session"].a.load() == dungeon().recipe


def test_the_question_and_its_answer_outlast_a_visit_to_another_page(app):
    upload(app, "pit.csv", PIT)
    assert next(button for button in app.button if button.label == "Use these tiles").disabled
    app.multiselect[0].set_value(["8", "9"]).run()
    for _ in range(2):
        turn_to(app, "playground")
        turn_to(app, "import")
        assert app.multiselect[0].value == ["8", "9"]
    press(app, "Use these tiles")
    turn_to(app, "playground")
    turn_to(app, "import")
    assert floor_of(imported(app).level)[1] == "#...#" and not app.multiselect


def test_changing_the_floor_starts_from_the_floor_as_read(app):
    upload(app, "room.txt", b"#####\n#<.+#\n#####")
    press(app, "Change what is floor")
    assert sorted(app.multiselect[0].value) == ["+", ".", "<"]


def test_a_bad_file_is_named_and_the_last_map_stays(app):
    upload(app, *main_file(arena(), "json"))
    upload(app, "*new*.tmx", b"<map>")
    assert "'*new*.tmx' was not read. The file is not valid XML" in errors(app)
    assert imported(app).level == arena()


def test_make_maps_like_this_one_offers_pictures_within_the_budget(app, monkeypatch):
    monkeypatch.setattr(budget, "limit", lambda: 1_000_000)
    monkeypatch.setattr(budget, "allowed_seconds", lambda: 100)
    upload(app, *main_file(arena(), "csv"))
    press(app, "Make maps like this one")
    assert any(each.key == "matches" for each in app.get("bidi_component"))
    level, [best, *_] = imported(app).level, imported(app).matches
    now = app.session_state["session"]
    now.actions.append(partial(import_matches._take, best))
    app.run()
    assert (now.a.load(), now.fields["survey.budget"]) == (best.recipe, "1000")
    assert (best.recipe.generator, best.recipe.tiles) == ("arena", 13 * 9)
    rules = parse_rules(now.fields["rules"])
    assert len(rules) >= 4 and all(rule.holds(level.stats[rule.stat]) for rule in rules)


def test_a_map_that_nothing_fits_is_told_so(app, monkeypatch, workers_here):
    monkeypatch.setattr("dunlab.analysis.matching._MOST_TILES", 1)
    upload(app, "stripes.txt", b"#########\n#.......#\n" * 5 + b"#########")
    press(app, "Make maps like this one")
    assert any("No generator makes maps like this one" in each.value for each in app.info)
    assert not any(each.key == "matches" for each in app.get("bidi_component"))


def test_a_recipe_file_brings_its_settings_and_rules_once_asked(app):
    upload(app, *main_file(arena(), "recipe", rules=["loops > 1", "doors < 9"]))
    now = app.session_state["session"]
    assert now.a.load() != arena().recipe
    press(app, "Open in the playground")
    assert (now.a.load(), now.fields["rules"]) == (arena().recipe, "loops > 1\ndoors < 9")


def test_a_map_without_floor_is_shown_with_a_warning(app):
    upload(app, "rock.txt", b"~~~\n~~~")
    assert "no free floor" in app.warning[0].value
    assert "Make maps like this one" not in [button.label for button in app.button]


def test_an_upload_is_held_to_the_hosts_budget(app, small_budget):
    large = dunlab.generate("arena", width=50, height=50)
    assert "The most that dunlab reads is 2,000 tiles" in errors(
        upload(app, *main_file(large, "csv"))
    )
    assert "more than this server makes" in errors(upload(app, *main_file(large, "recipe")))


def open_fold(app, key):
    app.session_state[f"fold-{key}"] = True
    app.run()
    assert not app.exception


def export_to(app, place, format=None, fold="export"):
    """AppTest closes a fold at each run."""
    open_fold(app, fold)
    app.button_group(key="export-place").set_value(place)
    open_fold(app, fold)
    if format:
        app.radio(key=f"export-{place}").set_value(format)
        open_fold(app, fold)
    return app


def can_download(app):
    return "Download" in [button.label for button in app.button]


def captions(app):
    return " ".join(each.value for each in app.caption)


def test_every_format_has_a_destination():
    offered = {offer.format for offers in DESTINATIONS.values() for offer in offers}
    # These two have buttons of their own, elsewhere.
    assert offered >= FORMATS.keys() - {
        "tileset-template",
        "pieces",
    }


def test_an_imported_map_can_go_anywhere_but_has_no_code(app):
    upload(app, "room.txt", b"#####\n#<.>#\n#####")
    for place in DESTINATIONS:
        assert can_download(export_to(app, place, fold="import-export"))
        assert ("from a file, so it has no port" in captions(app)) == (
            place in ("Godot", "Unity", "Web")
        )
    assert "Recipe" not in app.radio(key="export-Data").options


def test_a_plug_in_has_its_port_or_is_told_why_not(registries, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    (path := tmp_path / "hall.py").write_text(HALL)
    load_file(path)
    app = export_to(run_app("generator=hall"), "Unity")
    assert "DunlabHall" in captions(app) and not app.info
    path.write_text(HALL.replace("[1:-1, 1:-1]", "[1::2, 1:-1]"))
    app = export_to(app.run(), "Unity")
    assert can_download(app) and "DunlabHall" not in captions(app)
    assert "`floor[1::2, 1:-1]` is a slice with a step" in app.info[0].value


def test_only_pictures_within_the_budget_are_offered(small_budget):
    app = export_to(run_app("generator=arena&width=10&height=10"), "Picture")
    sizes = app.selectbox(key="export-png-size")
    assert (sizes.value, sizes.options[-1]) == (16, "16 (160 × 160)")


def test_a_tabletop_gets_the_least_tile_size_that_it_takes_or_a_warning(small_budget):
    app = export_to(run_app("generator=arena&width=8&height=8"), "Tabletop")
    assert app.selectbox(key="export-uvtt-size").value == 20
    app = export_to(run_app("generator=arena&width=10&height=10"), "Tabletop")
    assert any("no fewer than 20" in each.value for each in app.warning)


def test_a_map_too_large_to_export_here_still_has_its_code(small_budget):
    app = run_app("generator=arena&width=20&height=20")
    assert not can_download(export_to(app, "Tiled"))
    assert "more than this server exports" in app.info[0].value
    assert can_download(export_to(app, "Unity")) and can_download(export_to(app, "Data", "recipe"))


def test_an_ldtk_project_offers_each_of_its_levels(app):
    floors = dunlab.floors("cave", 2, seed=7)
    upload(app, "deep.zip", zipped(dunlab.export(floors, "ldtk").items()))
    assert (imported(app).level, imported(app).level.warnings) == (floors[0], floors[0].warnings)
    app.selectbox(key="import-level").select_index(1).run()
    assert imported(app).level == floors[1]
    assert "import-level" not in [each.key for each in upload(app, "pit.csv", PIT).selectbox]


def test_our_zip_opens_and_offers_each_of_its_maps(app):
    upload(app, "maps.zip", zipped(dunlab.export([dungeon(), arena()], "tmx").items()))
    assert imported(app).level == dungeon()
    app.selectbox(key="import-member").set_value("arena-goblin.tmx").run()
    assert imported(app).level == arena()


def test_a_pictures_scale_is_guessed_and_can_be_changed_afterwards(app):
    greys = np.pad(np.full((1, 3), 255, np.uint8), 1)
    upload(app, "big.png", png_of(greys.repeat(8, 0).repeat(8, 1)))
    assert app.number_input(key="import-scale").value == 8
    app.multiselect[0].set_value(["ffffff"]).run()
    press(app, "Use these tiles")
    assert floor_of(imported(app).level) == ["#####", "#...#", "#####"]
    press(app, "Change what is floor")
    app.number_input(key="import-scale").set_value(99).run()
    assert "from 1 to 24" in errors(app)
    app.number_input(key="import-scale").set_value(4).run()
    press(app, "Use these tiles")
    assert imported(app).level.floor.sum() == 12


def test_a_solid_layer_can_be_chosen_and_taken_back(app):
    ground = '<layer width="3" height="1"><data encoding="csv">7,7,7</data></layer>'
    rock = '<objectgroup name="Rock"><object width="8" height="8"/></objectgroup>'
    upload(app, "a.tmx", f'<map tilewidth="8" tileheight="8">{ground}{rock}</map>'.encode())
    app.multiselect[0].set_value(["7"]).run()
    for solids, row in ((["Rock"], "#.."), ([], "...")):
        app.multiselect(key="import-solid").set_value(solids).run()
        press(app, "Use these tiles")
        assert floor_of(imported(app).level) == [row]
        press(app, "Change what is floor")
