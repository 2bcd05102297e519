"""Floors in the app, without a browser."""

import pytest

import dunlab
from tests.support.pages import run_app

STACK = "generator=cave&seed=7&floors=3&to=density=0.55"
VIEW = "page=compare&compare.mode=floors"


def routes(app):
    assert not app.exception
    return list(app.dataframe[0].value["route_length"])


def expected(count, to=None, **settings):
    levels = dunlab.floors("cave", count, to=to, seed=7, **settings)
    return [level.stats["route_length"] for level in levels]


def test_the_view_follows_its_count_and_its_ramp():
    app = run_app(f"{VIEW}&generator=cave&seed=7")
    assert routes(app) == expected(5)
    app.selectbox(key="floor-count").set_value(3).run()
    app.multiselect(key="ramp-cave").set_value(["density"]).run()
    app.slider(key="last-cave-density").set_value(0.6).run()
    assert routes(app) == expected(3, {"density": 0.6}) != expected(3)


def test_a_ramp_that_the_generator_lacks_gets_a_notice_and_the_rest_holds():
    app = run_app(f"{VIEW}&{STACK},fill=0.3")
    assert routes(app) == expected(3, {"density": 0.55})
    assert any("fill" in each.value for each in app.warning)


def test_a_drawing_is_given_its_floors():
    drawing = "?\n?" + "#" * 15
    app = run_app(f"{VIEW}&{STACK}&drawing={drawing.replace('#', '%23')}")
    for typed in ("top", "last"):
        app.session_state["fold-belongings"] = True
        box = app.run().text_input(key="floors-of-drawing").set_value(typed)
        app.session_state["fold-belongings"] = True
        assert len(box.run().error) == (typed == "top")
    assert routes(app) == expected(3, {"density": 0.55}, drawing=drawing, drawing_floors="last")


def test_a_floors_exports_open():
    for query, fold in ((f"{STACK}&on_floor=2", "export"), (f"{VIEW}&{STACK}", "export-all")):
        app = run_app(query)
        app.session_state[f"fold-{fold}"] = True
        assert not app.run().exception
        assert any("all the floors" in each.value for each in app.caption)


def test_a_vault_and_a_piece_are_given_their_floors():
    recipe = dunlab.Recipe.of("cave", seed=7, vaults="#.#", pieces=[{"name": "rat"}])
    app = run_app(f"{VIEW}&floors=3&{recipe.link}")
    for name, typed in (("vaults", "2..last"), ("pieces", "First")):
        app.session_state["fold-belongings"] = True
        box = app.run().text_input(key=f"floors-of-{name}-0").set_value(typed)
        app.session_state["fold-belongings"] = True
        box.run()
    shown = [app.text_input(key=f"floors-of-{name}-0").value for name in ("vaults", "pieces")]
    assert shown == ["2..last", "first"]
    assert routes(app) == expected(3, vaults="[] floors 2..last\n#.#")


@pytest.mark.parametrize(("number", "is_told"), [(2, True), (3, False)])
def test_the_draw_view_says_when_a_floor_lacks_the_drawing(number, is_told):
    app = run_app(f"playground.view=draw&on_floor={number}&drawing_floors=last&{STACK}")
    assert any("without it" in each.value for each in app.info) == is_told


def test_the_draw_view_says_that_a_stroke_is_on_every_floor_and_offers_this_one_only():
    app = run_app(f"playground.view=draw&on_floor=2&{STACK}")
    assert "on all 3 floors" in app.info[0].value
    next(each for each in app.button if each.label == "This floor only").click().run()
    assert "on this floor only" in app.info[0].value
    assert app.session_state["session"].a.values["drawing_floors"] == "2"


@pytest.mark.parametrize(
    ("settings", "shown"),
    [
        ("furnishing=areas&to=danger=1", ["danger"]),
        ("furnishing=tiles&to=danger=1", []),
        ("furnishing=tiles&to=danger=1,furnishing=areas", ["danger", "furnishing"]),
    ],
)
def test_a_ramp_is_shown_only_if_some_floor_heeds_it(settings, shown):
    app = run_app(f"{VIEW}&generator=cave&floors=3&furnish=true&{settings}")
    assert app.multiselect(key="ramp-cave").value == shown
