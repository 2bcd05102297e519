"""The Playground page and the link behind it, without a browser."""

import pytest

import dunlab
from dunlab.app import budget
from dunlab.app.components.widgets import plain
from dunlab.generators import GENERATORS
from dunlab.model.settings import Section
from dunlab.recipes.presets import PRESETS
from dunlab.recipes.recipe import Recipe
from tests.support.pages import pick_in, run_app


def recipe_of(app):
    assert not app.exception
    return app.session_state["session"].a.load()


def picker_label(app):
    return app.get("popover")[-1].proto.popover.label


def texts(messages):
    return [message.value.replace("\\", "").replace("\u2060", "") for message in messages]


def test_it_opens_on_the_first_preset():
    app = run_app()
    name, preset = next(iter(PRESETS.items()))
    assert recipe_of(app) == preset.recipe
    assert f"**{name}**" in picker_label(app)
    assert not app.warning


def test_a_short_link_takes_the_generators_defaults():
    app = run_app("generator=arena&seed=12417&width=5&height=3&density=0.3")
    assert recipe_of(app) == Recipe.of("arena", seed=12417, width=5, height=3, density=0.3)
    assert app.slider(key="arena-density").value == 0.3
    assert "**Tutorial arena\\, tuned**" in picker_label(app)


@pytest.mark.parametrize("generator", GENERATORS)
def test_every_setting_has_a_control_with_help(generator):
    app = run_app(f"generator={generator}")
    for group in Section:
        app.session_state[f"fold-{group.name}"] = True
    app.run()
    controls = [*app.slider, *app.select_slider, *app.toggle, *app.selectbox, *app.color_picker]
    helps = {control.key: control.help for control in controls}
    for name, param in Recipe.of(generator).params.items():
        if param.section is not Section.OWN and Recipe.of(generator).is_active(name):
            assert helps[f"{generator}-{name}"] == param.help


def test_a_slider_changes_the_recipe_and_undo_takes_it_back():
    app = run_app("generator=cave&loops=1")
    app.slider(key="cave-loops").set_value(3).run()
    app.slider(key="cave-density").set_value(0.1 + 0.2).run()
    assert recipe_of(app) == Recipe.of("cave", loops=3, density=0.3)
    app.button(key="icon-undo").click().run()
    app.button(key="icon-undo").click().run()
    assert recipe_of(app) == Recipe.of("cave")
    assert app.slider(key="cave-loops").value == 1
    assert app.button(key="icon-undo").disabled
    app.button(key="icon-redo").click().run()
    assert recipe_of(app) == Recipe.of("cave", loops=3)


def test_another_generator_or_page_and_back_loses_nothing():
    app = run_app("generator=cave&seed=goblin&torch_rate=0.1")
    before = recipe_of(app.slider(key="cave-loops").set_value(7).run())
    pick_in(app, "walker", "Tutorial walker")
    assert (recipe_of(app).generator, recipe_of(app).seed) == ("walker", "goblin")
    pick_in(app, "kept", "0")
    for page in ("compare", "survey", "import", "playground"):
        app.segmented_control(key="page").set_value(page).run()
    assert recipe_of(app) == before
    assert app.slider(key="cave-loops").value == 7


def test_seed_buttons():
    app = run_app("seed=0")
    assert recipe_of(app.button(key="icon-chevron_left").click().run()).seed == -1
    assert recipe_of(app.button(key="icon-chevron_right").click().run()).seed == 0
    rolled = {recipe_of(app.button(key="icon-casino").click().run()).seed for _ in range(3)}
    assert len(rolled) > 1


def test_a_refused_seed_stays_in_its_box_with_the_reason():
    app = run_app("seed=5")
    app.text_input(key="seed").set_value("9" * 30).run()
    assert recipe_of(app).seed == 5
    assert app.text_input(key="seed").value == "9" * 30
    assert "A number seed runs from" in texts(app.error)[0]
    app.button(key="icon-chevron_right").click().run()
    assert app.text_input(key="seed").value == "6"
    assert not app.error


def test_each_bad_part_of_a_link_is_named_and_the_rest_loads():
    app = run_app("generator=cave&loops=99&densty=0.5&kill=3&overlay=nope&page=x&compare.mod=1")
    assert recipe_of(app) == Recipe.of("cave", kill=3)
    notices = " ".join(texts(app.warning))
    for named in ("loops must be", "mean density?", "overlay", "page", "mean compare.mode?"):
        assert named in notices
    app.slider(key="cave-kill").set_value(2).run()
    assert not app.warning


def test_a_link_from_a_newer_version_says_so():
    assert "newer dunlab" in texts(run_app("v=3&generator=cave").warning)[0]


def test_a_warning_names_the_slider_to_move():
    [warning] = texts(run_app("generator=cave&width=4&height=4").warning)
    assert "“Density”" in warning


def test_a_side_beyond_the_slider_is_kept():
    app = run_app("generator=cave&width=900&height=12")
    assert app.select_slider(key="cave-width").value == 900
    assert app.select_slider(key="cave-height").options[-1] == "512"


def test_a_size_between_the_sliders_stops_can_be_typed():
    app = run_app("generator=cave")
    app.session_state["fold-SIZE"] = True
    app.run().number_input(key="exact-width").set_value(333).run()
    assert recipe_of(app) == Recipe.of("cave", width=333)
    assert app.select_slider(key="cave-width").value == 333


def test_the_stats_tables_hold_every_stat():
    app = run_app("generator=walker&seed=3")
    app.session_state["fold-stats"] = True
    app.run()
    rows = {row[0]: row[1] for table in app.table for row in table.value.to_numpy()}
    stats = dunlab.generate("walker", seed=3).stats
    assert len(rows) == len(stats)
    assert rows["Route length"] == str(stats["route_length"])


@pytest.fixture
def small_budget(monkeypatch):
    monkeypatch.setenv("DUNLAB_BUDGET", "1,500,000")
    budget.limit.cache_clear()
    yield
    budget.limit.cache_clear()


def maps_in(app):
    return [each for each in app.get("bidi_component") if each.key in ("map", "gallery")]


@pytest.mark.parametrize("view", ["page=playground", "page=compare&seeds=1,2"])
def test_a_link_over_the_budget_is_refused_and_the_sliders_stay(small_budget, view):
    app = run_app(f"{view}&generator=cave&width=400&height=400")
    assert "more than this server makes" in texts(app.error)[0]
    assert not maps_in(app)
    app.select_slider(key="cave-width").set_value(4).run()
    assert not app.error


def test_plain_leaves_no_markdown_unescaped():
    assert plain("<b>*x*\n# y") == r"\<b\>\*x\* \# y"
