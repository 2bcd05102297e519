"""What a page does about work that is long: progress, a button, and stopping."""

import threading
from itertools import count
from types import SimpleNamespace

import pytest

from dunlab.app.budget import unasked_seconds, views
from dunlab.app.budget.views import _Run
from dunlab.app.components.files import export_panel
from dunlab.app.components.maps import gallery
from dunlab.app.components.settings import floors
from dunlab.app.pages import playground
from dunlab.recipes.pipeline import build
from tests.support.pages import PATIENCE, run_app
from tests.support.workers import wait_until

LARGE = "generator=cave&width=200&height=200"


def has_maps(app):
    assert not app.exception and not app.error
    return any(each.key in ("map", "gallery") for each in app.get("bidi_component"))


def press(app, label):
    [button] = [each for each in app.button if each.label == label]
    return button.click().run()


def jobs(app):
    return list(app.session_state["session"].parts[views._Jobs].values())


def said(app):
    return [*(each.value for each in app.info), *(each.proto.text for each in app.get("progress"))]


def test_a_small_map_needs_no_worker(monkeypatch):
    monkeypatch.setattr(views, "visitors_share", None)
    for query in ("", "page=compare", "page=compare&compare.mode=floors"):
        assert has_maps(run_app(query))


@pytest.mark.parametrize("view", ["", "&page=compare&seeds=1,2", "&floors=2&on_floor=2"])
def test_a_large_map_is_made_in_a_worker_and_once(view):
    app = run_app(LARGE + view)
    made = jobs(app)
    assert has_maps(app) and made and jobs(app.run()) == made


def test_a_link_to_a_slow_map_stops_and_offers_a_button_and_the_sliders_stay(monkeypatch):
    monkeypatch.setattr(views.budget, "unasked_seconds", lambda: 0.1)
    app = run_app("generator=example&connect=reject&width=816&height=816")
    assert not has_maps(app) and said(app) == ["Making the map takes more than 100 ms."]
    stopped = jobs(app)
    assert stopped[0].future.done() and jobs(app.run()) == stopped
    assert app.select_slider(key="example-width").value == 816


def test_a_link_to_a_slow_replay_waits_for_a_click(workers_here):
    workers_here.seconds = 4.0  # The map alone uses up the time that a link gets.
    app = run_app(f"{LARGE}&playground.view=replay")
    assert said(app) == ["Recording the replay takes more than 3 s."] and not app.error
    assert said(press(app, "Build it")) == [] and not app.error


def test_many_small_maps_stop_between_two_and_go_on_in_a_worker(monkeypatch, workers_here):
    monkeypatch.setattr(views.jit, "thread_time", count().__next__)
    floors._laid_out.cache_clear()
    app = run_app("page=compare&compare.mode=floors&floors=9&generator=cave")
    assert not has_maps(app) and said(app) == ["Laying out the floors takes more than 3 s."]
    assert has_maps(press(app, "Build it"))
    assert jobs(app)[0].share.steps == 9


@pytest.fixture
def hold(monkeypatch, workers_here):
    """Makes a module's function wait, from its second call on, until the returned event is set."""
    go, calls = threading.Event(), count()

    def patch(module, name):
        function = getattr(module, name)

        def held(*arguments, **options):
            assert not next(calls) or go.wait(PATIENCE)
            return function(*arguments, **options)

        monkeypatch.setattr(module, name, held)
        return go

    yield patch
    go.set()


def impatient(app, monkeypatch):
    """From now on a run does not wait for workers."""
    monkeypatch.setattr(views, "WAIT_SECONDS", 0)
    return app


def test_long_work_shows_progress_and_can_be_cancelled_and_taken_up_again(hold, monkeypatch):
    gallery._summary.cache_clear()
    app = impatient(run_app("page=import&seeds=1..3&" + LARGE), monkeypatch)
    go = hold(gallery, "build")
    [job] = jobs(app.segmented_control(key="page").set_value("compare").run())
    wait_until(lambda: job.share.steps)
    assert said(app.run()) == ["Making the maps: 1 of 3"]
    assert said(press(app, "Cancel")) == ["Making the maps was cancelled."]
    go.set()
    monkeypatch.setattr(views, "WAIT_SECONDS", PATIENCE)
    assert has_maps(press(app, "Build it"))


def test_work_that_the_page_no_longer_shows_is_cancelled(hold, monkeypatch):
    hold(playground, "build")
    app = impatient(run_app(LARGE), monkeypatch)
    [job] = jobs(app.slider(key="cave-density").set_value(0.5).run())
    assert not has_maps(app) and not job.is_cancelled
    assert not jobs(app.segmented_control(key="page").set_value("import").run())
    assert job.is_cancelled


def files_sent(app):
    return [each for each in app.get("bidi_component") if "download-" in (each.key or "")]


def test_a_title_that_comes_with_the_click_is_in_the_file(monkeypatch):
    titles, app = [], run_app()

    def map_file(format, levels, name, options):
        return "pack.pdf", lambda: titles.append(options["title"]) or b"file"

    monkeypatch.setattr(export_panel, "_map_file", map_file)
    for act in (lambda: app.button_group(key="export-place").set_value("Paper"), lambda: None):
        app.session_state["fold-export"] = True
        app.run()
        act()
    app.session_state["fold-export"] = True
    app.text_input(key="export-title").set_value("The Pit")
    app.button(key="export-as-gm-pack").click().run()
    assert titles == ["The Pit"] and files_sent(app)


@pytest.mark.parametrize("is_cancelled", [False, True])
def test_a_slow_download_outlasts_a_change_of_page(hold, monkeypatch, is_cancelled):
    app = run_app(LARGE)
    go = hold(export_panel, "files_of")
    export_panel.files_of(build(app.session_state["session"].a.load()), None)
    for act in (lambda: app.button_group(key="export-place").set_value("Tiled"), lambda: None):
        app.session_state["fold-export"] = True
        app.run()
        act()
    app.session_state["fold-export"] = True
    impatient(app, monkeypatch).button(key="export-as-tmx").click().run()
    [job] = jobs(app.segmented_control(key="page").set_value("import").run())
    future = job.future
    assert said(app)[0].startswith("Making the file") and not files_sent(app)
    if is_cancelled:
        assert not said(press(app, "Cancel"))
    go.set()
    future.exception(PATIENCE)
    assert len(files_sent(app.run())) == (not is_cancelled)


def test_work_that_was_clicked_for_leaves_the_page_its_own_time():
    jobs = [
        SimpleNamespace(share=SimpleNamespace(seconds=seconds), is_asked=is_asked)
        for seconds, is_asked in ((60, True), (1, False))
    ]
    assert _Run({}, 0, False, jobs).seconds_left == unasked_seconds() - 1
