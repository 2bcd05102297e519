"""The Survey page, without a browser."""

import gc
import html
import re
import sys
import threading
import weakref
from concurrent.futures import CancelledError, wait
from dataclasses import replace
from functools import partial
from urllib.parse import urlencode

import pytest

import dunlab
from dunlab.analysis import measuring
from dunlab.analysis.surveys import run_survey
from dunlab.analysis.verdicts import percent
from dunlab.app import budget
from dunlab.app.budget.turns import Share
from dunlab.app.pages.survey import jobs, running
from dunlab.app.pages.survey.jobs import Tasks
from dunlab.app.state.survey_values import TABS
from dunlab.plugins.loading import load_file
from dunlab.recipes.recipe import Recipe
from tests.support.pages import PATIENCE, pick_in, run_app
from tests.support.plugins import HALL

SMALL = Recipe.of("cave", width=24, height=20)
LONG = "route_length >= 36"
QUICK = {"seeds": 60, "hunt_seeds": 300, "sweep_seeds": 8, "budget": 600}


def open_tab(tab, rules=LONG, link="", **options):
    fields = {f"survey.{name}": value for name, value in (QUICK | options | {"tab": tab}).items()}
    other = "&b.density=0.42" if tab == "paired" else ""
    query = urlencode({"page": "survey", "rules": rules, **fields})
    return run_app(f"{query}&generator=cave&width=24&height=20{other}{link}")


def under_way(app):
    return [job for task in session(app).parts[Tasks].values() for job in task.jobs]


def results(app):
    return {name: task.shown for name, task in session(app).parts[Tasks].items() if task.shown}


def session(app):
    return app.session_state["session"]


def run(app):
    app.button(key="survey-run").click().run()
    if started := under_way(app):
        wait([job.future for job in started], PATIENCE)
        app.run()
    assert not app.exception
    return app


def text(app):
    """All that the page says, without its markup."""
    assert not app.exception
    parts = [each.proto.body for each in app.get("html") if "<style>" not in each.proto.body]
    notes = [each.value for each in (*app.info, *app.warning, *app.error, *app.caption)]
    page = html.unescape(re.sub("<[^>]+>", " ", " ".join(parts)))
    return " ".join([page, *notes]).replace("\\", "").replace("\u2060", "")


def open_folds(app):
    for name in ("report", "bar_chart", "functions", "blur_on", "table", "shifts"):
        app.session_state[f"fold-survey-{name}"] = True
    return app.run()


@pytest.fixture
def held_work(monkeypatch, workers_here):
    """No level is built until this event is set."""
    go, measure = threading.Event(), measuring.measure_slice
    monkeypatch.setattr(
        measuring, "measure_slice", lambda *job: go.wait(PATIENCE) and measure(*job)
    )
    yield go
    go.set()


@pytest.fixture
def limit(monkeypatch):
    return lambda tiles: monkeypatch.setattr(budget, "limit", lambda: tiles)


@pytest.mark.parametrize("tab", TABS)
def test_only_the_button_starts_work_and_its_result_is_kept_and_marked_when_old(tab):
    app = open_tab(tab, over="loops=1..3")
    assert not under_way(app) and not results(app)
    (kept,) = results(run(app)).values()
    assert "Out of date" not in text(app)

    app.segmented_control(key="page").set_value("playground").run()
    app.text_input(key="seed").set_value("goblin").run()
    app.segmented_control(key="page").set_value("survey").run()
    assert "Out of date" not in text(app)

    slider = app.slider(key="b-cave-density" if tab == "paired" else "cave-density")
    slider.set_value(0.5).run()
    assert f"Density was {42 if tab == 'paired' else 45}%" in text(app)
    assert not under_way(app) and next(iter(results(app).values())) is kept
    assert "Out of date" not in text(app.button(key="icon-undo").click().run())
    assert len(results(run(app))) == 1


@pytest.mark.parametrize(
    ("tab", "options"),
    [
        *((tab, {}) for tab in TABS if tab != "hunt"),
        ("hunt", {"order": "lowest"}),
        ("sweep", {"sweep": "two"}),
        ("sweep", {"sweep": "influence"}),
    ],
)
def test_every_tab_keeps_to_the_budget(tab, options, limit):
    limit(50_000)
    app = run(open_tab(tab, **options))
    assert "more than this server makes" in text(app) and not results(app)


def test_a_hunt_for_the_first_seeds_goes_as_far_as_the_budget(limit):
    limit(50_000)
    assert "It looked at 50 seeds" in text(run(open_tab("hunt", "doors > 99")))
    assert "draws 3 of 8" in text(run(open_tab("hunt", "doors < 99")))


@pytest.fixture
def slow_levels(monkeypatch, workers_here):
    """Each takes a fifth of a second, by the clock that the budget reads."""
    measure = measuring.measure_slice

    def slowly(work):
        chunk = measure(work)
        return replace(chunk, seconds=0.2 * len(chunk.rows))

    monkeypatch.setattr(measuring, "measure_slice", slowly)
    workers_here.seconds = 0.2


@pytest.mark.parametrize("tab", TABS)
def test_every_tab_refuses_slow_settings_after_a_trial(tab, slow_levels):
    many = {"seeds": 900, "hunt_seeds": 900, "sweep_seeds": 300, "budget": 900}
    app = run(open_tab(tab, order="lowest", over="loops=1..3", **many))
    assert "These settings are slow, at 200 ms a map" in text(app) and not results(app)


def test_a_slow_hunt_for_the_first_seeds_goes_as_far_as_its_time(slow_levels):
    app = run(open_tab("hunt", "doors > 99", hunt_seeds=5000))
    assert "all the time this server gives a hunt" in text(app)
    assert 500 < results(app)["hunt"].result.verdict.total < 700


def test_progress_shows_and_cancel_keeps_the_last_result(held_work):
    app = open_tab("survey")
    held_work.set()
    (kept,) = results(run(app)).values()
    held_work.clear()
    app.number_input(key="survey.seeds").set_value(9000).run()
    (job,) = under_way(app.button(key="survey-run").click().run())
    assert app.get("progress")[0].proto.text == "Survey: 0 of 9,000 maps"
    assert under_way(app.slider(key="cave-loops").set_value(2).run()) == [job]
    app.button(key=f"{job.id}-survey-cancel").click().run()
    held_work.set()
    with pytest.raises(CancelledError):
        job.future.result(PATIENCE)
    assert not app.run().get("progress") and results(app)["survey"] is kept


def test_work_stops_when_its_visitor_has_left():
    request = jobs.Request(
        (SMALL,), (), 9000, SMALL.tiles, partial(run_survey, SMALL, range(9000), ["loops"])
    )
    job = jobs.Job("Survey", request, Share("a", 9, is_awaited=lambda: False, patience=0))
    left = jobs.Task([job])
    wait([job.future], PATIENCE)
    left.collect()
    assert job.levels_done == 0 and not left.jobs and not left.shown
    assert str(left.error) == "Survey was stopped when the connection was lost."


def test_a_second_run_waits_and_keeps_the_firsts_result_and_a_double_click_adds_none(held_work):
    app, toasts = open_tab("survey"), []
    for seeds in (70, 70, 80, 90, 90):
        app.number_input(key="survey.seeds").set_value(seeds)
        app.button(key="survey-run").click().run()
        toasts += [toast.value for toast in app.toast]
    first, second = under_way(app)
    assert len(toasts) == 1 and "the one that was waiting" in toasts[0]
    assert [bar.proto.text for bar in app.get("progress")] == [
        "Survey: 0 of 70 maps",
        "Survey: starts when the one above ends",
    ]
    held_work.set()
    assert [len(job.future.result(PATIENCE).table) for job in (first, second)] == [70, 90]
    assert results(app.run())["survey"].request is second.request
    assert "of 90 seeds" in text(app) and "Out of date" not in text(app)
    app.segmented_control(key="runs-survey-2").set_value(1).run()
    assert "of 70 seeds" in text(app) and "Out of date" in text(app)


@pytest.mark.parametrize(
    ("generator", "old", "new", "is_shown"),
    [
        ("hall", "pillars", "columns", True),
        ("cave", ".max()", ".min()", True),
        ("cave", "widest_row", "longest_row", False),
    ],
    ids=["a setting is renamed", "a stat is changed", "a stat is renamed"],
)
def test_saving_a_plug_in_puts_results_out_of_date(
    generator, old, new, is_shown, registries, tmp_path, monkeypatch
):
    monkeypatch.setattr("sys.path", [*sys.path])
    (file := tmp_path / "hall.py").write_text(HALL)
    load_file(file)
    query = f"page=survey&survey.seeds=20&survey.y=widest_row&generator={generator}"
    app = run(run_app(f"{query}&width=24&height=20"))
    assert "Out of date" not in text(app)

    file.write_text(HALL.replace(old, new))
    assert not open_folds(app.run()).exception and not app.error
    assert "Out of date: hall.py changed" in text(app)
    assert ("Nine routes in ten" in text(app)) == is_shown
    assert "Out of date" not in text(run(app)) and "Nine routes in ten" in text(app)


def test_a_click_starts_what_was_typed_even_if_the_visitor_leaves_at_once(held_work):
    app = open_tab("survey")
    app.number_input(key="survey.seeds").set_value(77)
    app.button(key="survey-run").click()
    app.segmented_control(key="page").set_value("import").run()
    assert [job.request.levels for job in under_way(app)] == [77]


def test_a_point_can_stand_for_a_crowd_of_seeds():
    app = run(open_tab("survey", "", x="map_height", y="map_width"))
    assert '"domain": [1, 60]' in app.get("vega_lite_chart")[0].proto.spec


def test_a_survey_gives_pythons_verdict_and_judges_new_rules_at_once():
    app = run(open_tab("survey", first=-10))
    table = dunlab.survey(SMALL, range(-10, 50), rules=LONG)
    assert f"{percent(table.passed.mean())} of seeds pass" in text(app)
    assert open_folds(app).dataframe[-1].value.equals(table)
    assert app.dataframe[0].value.loc["doors", "max"] == table.doors.max()
    app.text_area(key="rules").set_value("doors > 99\nfloor > 0").run()
    assert re.search(r"0% of seeds pass.*Doors > 99 +60 break it +fails most", text(app))
    assert "Out of date" not in text(app)


def test_failing_seeds_go_to_compare():
    app = open_folds(run(open_tab("survey")))
    app.button(key="survey-send-failing").click().run()
    table = dunlab.survey(SMALL, range(60), rules=LONG)
    assert list(app.dataframe[-1].value.seed) == list(table.seed[~table.passed][:24])


def test_the_form_adds_rules_and_a_typo_is_explained():
    app = open_tab("survey")
    app.session_state["rule-form"] = True
    app.run().selectbox(key="rule-stat").set_value("open_percent")
    app.selectbox(key="rule-sign").set_value("between")
    app.session_state["rule-form"] = True  # AppTest does not keep a popover open.
    assert f"map: {dunlab.generate(SMALL).stats['open_percent']:.1f}%" in text(app.run())
    app.number_input(key="rule-high").set_value(47.5)
    app.button(key="rule-add").click().run()
    both = f"{LONG}\nopen_percent between 30 and 47.5"
    assert app.text_area(key="rules").value == session(app).fields["rules"] == both
    app.text_area(key="rules").set_value("<b>dors</b> > 1").run()
    assert "'<b>dors</b> > 1' is not a rule" in text(app)
    assert "Did you mean doors?" in text(app.text_area(key="rules").set_value("dors > 1").run())


@pytest.mark.parametrize(("tab", "rules"), [("hunt", ""), ("tune", ""), ("sweep", "dors > 1")])
def test_work_that_needs_rules_says_so(tab, rules):
    app = run(open_tab(tab, rules))
    assert "rule" in app.warning[0].value and not results(app)


def test_a_hunt_sends_its_seeds_to_compare_with_the_settings_that_gave_them():
    rules = f"{LONG}; no spawner within 10 steps of the start"
    app = run(open_tab("hunt", rules))
    app.slider(key="cave-loops").set_value(4).run()
    app.button(key="survey-send-hunt").click().run()
    table = app.dataframe[-1].value
    assert list(table.seed) == list(dunlab.hunt(SMALL, rules).seed) and len(table) == 8
    assert (table.route_length >= 36).all() and (table.spawner_distance > 10).all()


def test_a_paired_change_counts_what_it_fixes_and_sends_both_settings_to_compare():
    app = run(open_tab("paired"))
    table = dunlab.paired(SMALL, {"density": 0.42}, rules=LONG, seeds=range(60))
    fixed, broken = (table.seed[table.outcome == outcome] for outcome in ("fixed", "broken"))
    assert f"This change fixed {len(fixed)} seeds and broke {len(broken)}" in text(app)
    app.button(key="survey-send-paired").click().run()
    assert list(app.dataframe[-1].value.seed[::2]) == list(fixed[:24])
    assert session(app).b.load() == SMALL.replace(density=0.42)


def test_a_sweep_offers_its_best_settings():
    app = run(open_tab("sweep", sweep="two", over="density=0.4,0.6", and_over="kill=1,4"))
    over = {"density": [0.4, 0.6], "kill": [1, 4]}
    best = dunlab.sweep(SMALL, over, rules=LONG, seeds=range(8)).pass_rate.max()
    assert f"At best, {percent(best)} pass" in text(app)
    app.button(key="survey-use").click().run()
    assert dunlab.survey(session(app).a.load(), range(8), rules=LONG).passed.mean() == best
    assert "Out of date" not in text(app)


def test_a_sweeps_controls_write_the_link_and_survive_another_generator():
    app = open_tab("sweep")
    app.selectbox(key="survey.over-cave").set_value("loops").run()
    next(each for each in app.slider if each.label.startswith("Range")).set_range(2, 4).run()
    assert session(app).fields["survey.over"] == "loops=2..4"
    assert results(run(app))["sweep-one"].result.axes == {"loops": (2, 3, 4)}
    pick_in(app, "walker", "Tutorial walker")
    assert "Generator was Cave" in text(app)
    assert list(results(run(app))["sweep-one"].result.axes) == ["fill"]


def test_sliders_are_ranked_for_any_stat_from_one_run():
    app = run(open_tab("sweep", sweep="influence", stat="map_width"))
    assert "“Map width” moves “Map width” most" in text(app)
    app.selectbox(key="survey.stat").set_value("obstacle_tiles").run()
    assert "No nudge moves" in text(app) and "Out of date" not in text(app)


def test_the_tuner_keeps_to_its_locks_and_applies_in_one_click():
    rule = "open_percent >= 50"
    app = open_tab("tune", rule, lock="fill")
    app.session_state["survey-locks"] = True
    app.run().pills(key="free-cave-MAIN").unselect("kill").run()
    assert session(app).fields["survey.lock"] == "fill,kill"
    run(app)
    assert session(app).a.load() == SMALL
    app.button(key="survey-apply").click().run()
    assert (
        session(app).a.load() == dunlab.tune(SMALL, rule, budget=600, lock="kill").recipe != SMALL
    )
    assert app.button(key="survey-apply").disabled and "Out of date" not in text(app)


@pytest.mark.parametrize(("tab", "button"), [("tune", "survey-apply"), ("sweep", "survey-use")])
@pytest.mark.parametrize("generator", ["cave", "walker"])
def test_applying_a_result_keeps_what_was_done_since_its_run(tab, button, generator):
    app = run(open_tab(tab, "open_percent >= 50", over="density=0.4,0.6"))
    now = session(app)
    now.a = type(now.a).of(now.a.load().replace(drawing="...\n...", locks=2))
    if generator != "cave":
        pick_in(app.run(), "walker", "Tutorial walker")
    app.run().button(key=button).click().run()
    recipe = session(app).a.load()
    assert (recipe.generator, recipe.values["width"]) == ("cave", 24)
    assert recipe.values["locks"] == (2 if generator == "cave" else 0)
    assert recipe.values["drawing"].startswith("...")
    assert dunlab.survey(recipe, range(20)).open_percent.median() >= 50


def test_a_click_on_one_sweep_does_not_choose_for_the_next():
    app = run(open_tab("sweep", "open_percent >= 50", over="density=0.3,0.6"))
    click = {"selection": {"pick": [{"place": 0}]}}

    def used():
        app.session_state["survey-sweep-density-run-1"] = click
        app.run().button(key="survey-use").click().run()
        return session(app).a.load().values["density"]

    assert used() == 0.3
    run(app.number_input(key="survey.sweep_seeds").set_value(9).run())
    assert used() == 0.6


def test_the_tuner_names_the_rule_in_the_way():
    app = run(open_tab("tune", "doors > 999"))
    assert "“Doors > 999” stands in the way" in text(app)
    assert "Apply" not in [button.label for button in app.button]


@pytest.mark.parametrize("rules", ["", "spawner_distance < 5"])
@pytest.mark.parametrize(
    ("tab", "options"),
    [
        ("survey", {"x": "spawner_distance", "seeds": 1}),
        ("hunt", {"order": "highest"}),
        ("paired", {}),
        ("sweep", {"over": "connect"}),
        ("sweep", {"sweep": "two", "over": "furnish", "and_over": "loops=1"}),
        ("sweep", {"sweep": "influence"}),
    ],
)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_maps_with_no_floor_at_all_still_give_a_result(tab, options, rules):
    app = run(open_tab(tab, rules, "&density=0", stat="spawner_distance", **options))
    assert not open_folds(app).exception and not app.error and results(app)
    assert not re.search(r"\b(nan|inf)\b", text(app))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"seeds": 10_001}, "from 1 to 10,000"),
        ({"x": "rout"}, "no stat called 'rout'"),
        ({"over": "fill=0..9"}, "fill must be"),
        ({"lock": "loops,densty"}, "densty"),
    ],
)
def test_a_bad_value_in_the_link_gets_a_notice(options, cause):
    assert cause in text(open_tab("survey", **options))


def test_a_cancel_button_that_lingers_does_not_keep_its_jobs_result(monkeypatch):
    class Table:
        pass

    kept_by_streamlit, may_end = [], threading.Event()
    monkeypatch.setattr(
        running.views, "show_progress", lambda *given: kept_by_streamlit.append(given)
    )
    request = jobs.Request((), None, 1, 1, lambda engine: may_end.wait() and Table())
    threads = set(threading.enumerate())
    task = jobs.Task([jobs.Job("Survey", request, Share("visitor", 10))])
    [driver] = (each for each in set(threading.enumerate()) - threads if "job" in each.name)
    running._show_progress([(task, task.jobs[0])])
    may_end.set()
    table = weakref.ref(task.jobs[0].future.result())
    driver.join()
    task.collect()
    task.results, task.shown = [], None
    gc.collect()
    assert (len(kept_by_streamlit), table()) == (1, None)
