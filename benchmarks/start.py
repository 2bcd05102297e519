"""A first start, with nothing compiled, against a warm one: `python -m benchmarks.start`."""

import argparse
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from statistics import median
from typing import NamedTuple

import psutil
from playwright.sync_api import Browser, Page

from benchmarks.empty_app import RESULT, empty_app
from benchmarks.timing import Row, duration, report
from dunlab.recipes.links import write_link
from dunlab.recipes.presets import PRESETS
from tests.support.pages import LAPTOP, PATIENCE
from tests.support.server import ROOT, Server, chromium, serve

_GENERATORS = ("cave", "walker", "arena", "rooms", "plan", "maze")
_MAP, _THUMBNAIL = "img.dunlab-map", "img.dunlab-thumbnail"

_Caches = dict[str, str]  # environment variables


class _View(NamedTuple):
    name: str
    query: str
    wait: Callable[[Page], None]
    at_most: float


@contextmanager
def _empty_caches() -> Iterator[_Caches]:
    """As after an install: no machine code, and no list of fonts."""
    with tempfile.TemporaryDirectory() as folder:
        yield {
            "NUMBA_CACHE_DIR": folder,
            "MPLCONFIGDIR": folder,
            "DUNLAB_COMPILE_FIRST": "0",
            "PYTHONDONTWRITEBYTECODE": "",  # Python's default, which build machines often change.
        }


@contextmanager
def _unwritable_cache() -> Iterator[_Caches]:
    with _empty_caches() as caches, tempfile.NamedTemporaryFile() as file:
        yield caches | {"NUMBA_CACHE_DIR": file.name, "TMPDIR": caches["MPLCONFIGDIR"]}


def _python(caches: _Caches, *arguments: str) -> tuple[float, bytes]:
    began = time.perf_counter()
    printed = subprocess.check_output(
        [sys.executable, *arguments], env=os.environ | caches, cwd=ROOT
    )
    return time.perf_counter() - began, printed


def _wait_for(selector: str, page: Page) -> None:
    """Not Playwright's own wait, which looks only twice a second."""
    deadline = time.monotonic() + PATIENCE
    while not page.locator(selector).first.is_visible():
        if time.monotonic() > deadline:
            raise TimeoutError(page.locator("body").inner_text())
        time.sleep(0.02)


def _open_the_picker(page: Page, generators: Sequence[str] = _GENERATORS) -> None:
    """Until it shows the last picture for each of these generators."""
    _wait_for(_MAP, page)
    page.locator(".st-key-picker").get_by_role("button").first.click()
    presets = [name for name in PRESETS if not name.startswith("Tutorial")]
    lasts = {PRESETS[name].recipe.generator: name for name in presets}
    for generator in generators:
        _wait_for(f'.st-key-choices button:has-text("{lasts[generator]}") img', page)


def _views() -> Iterator[_View]:
    firsts: dict[str, str] = {}
    for name, preset in PRESETS.items():
        generator, link = preset.recipe.generator, write_link(preset.recipe)
        at_most = 5 if generator == "example" else 2.5
        yield _View(f"a link to {name}", link, partial(_wait_for, _MAP), at_most)
        if firsts.setdefault(generator, name) == name:
            compare = f"{link}&page=compare"
            yield _View(f"Compare on {name}", compare, partial(_wait_for, _THUMBNAIL), at_most)
    yield _View("the picker", "", _open_the_picker, 2.5)
    whole_picker = partial(_open_the_picker, generators=["example"])
    yield _View("the picker's maps from examples", "", whole_picker, 5)


def _to_first_sight(browser: Browser, start: AbstractContextManager[Server], view: _View) -> float:
    with browser.new_context(viewport=LAPTOP) as context:
        page = context.new_page()
        began = time.perf_counter()
        with start as server:
            page.goto(f"{server.url}?{view.query}", wait_until="commit")
            view.wait(page)
            return time.perf_counter() - began


def _compared(
    work: str, seconds: Callable[[_Caches], float], warm: _Caches, at_most: float, rounds: int
) -> Row:
    """Cold and warm runs alternate, so that other programs disturb both alike."""
    colds, warms = [], []
    for _ in range(rounds):
        with _empty_caches() as cold:
            colds.append(seconds(cold))
        warms.append(seconds(warm))
    details = duration(median(warms)), duration(median(colds))
    return Row(work, median(colds) / median(warms), at_most=at_most, details=details)


def _command_rows(warm: _Caches, rounds: int) -> Iterator[Row]:
    printed: set[tuple[str, bytes]] = set()

    def seconds(generator: str, caches: _Caches) -> float:
        taken, level = _python(caches, "-m", "dunlab", "generate", generator, "--seed", "1")
        printed.add((generator, level))
        return taken

    for name in _GENERATORS:
        yield _compared(f"dunlab generate {name}", partial(seconds, name), warm, 2, rounds)
    assert len(printed) == len(_GENERATORS), "A level was not the same cold as warm."


def _app_rows(browser: Browser, warm: _Caches, rounds: int, only: str) -> Iterator[Row]:
    def seconds(view: _View, caches: _Caches) -> float:
        return _to_first_sight(browser, serve(env=caches), view)

    for view in (view for view in _views() if only in view.name):
        yield _compared(view.name, partial(seconds, view), warm, view.at_most, rounds)
    first_map = _View("", "", partial(_wait_for, _MAP), 2.5)
    empty_page = first_map._replace(wait=partial(_wait_for, RESULT))
    times = []
    for _ in range(rounds):
        with _unwritable_cache() as unwritable:
            empty = _to_first_sight(browser, empty_app(), empty_page)
            times.append((empty, seconds(first_map, warm), seconds(first_map, unwritable)))
    empty, restart, unwritten = map(median, zip(*times, strict=True))
    details = duration(restart), duration(unwritten)
    yield Row(
        "the first map, with an unwritable cache", unwritten / restart, None, 2.5, "x", details
    )
    details = duration(empty), duration(restart)
    yield Row("a restart, against an empty app", restart / empty, at_most=2, details=details)


def _memory(browser: Browser, caches: _Caches) -> tuple[float, float]:
    """In MB: the server's own after it has shown every generator, and its peak with children."""
    samples, is_over = [], threading.Event()

    def watch() -> None:
        while not is_over.wait(0.1):
            samples.append(server.memory_with_children())

    with serve(env=caches) as server, browser.new_context(viewport=LAPTOP) as context:
        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        page = context.new_page()
        page.goto(server.url)
        _open_the_picker(page, ["example"])
        server.wait_until_idle()
        # These visits load the machine code that a cold server's child has just finished.
        for name in (*_GENERATORS, "example"):
            page.goto(f"{server.url}?generator={name}")
            _wait_for(_MAP, page)
            server.wait_until_idle()
        is_over.set()
        watcher.join()
        return psutil.Process(server.process.pid).memory_info().rss / 1e6, max(samples) / 1e6


def _memory_rows(browser: Browser, warm: _Caches) -> Iterator[Row]:
    with _empty_caches() as cold:
        (held, peak), (warm_held, warm_peak) = _memory(browser, cold), _memory(browser, warm)
    details = f"{warm_held:.0f} MB", f"{held:.0f} MB"
    yield Row("the server's memory afterwards", held / warm_held, at_most=1.1, details=details)
    details = f"{warm_peak:.0f} MB", f"{peak:.0f} MB"
    yield Row("its peak, child included", peak / warm_peak, details=details)


def rows(rounds: int, only: str) -> Iterator[Row]:
    with _empty_caches() as warm, chromium() as browser:
        _python(warm, "-m", "dunlab.app.warm_up")
        _python(warm, "-c", "import matplotlib.figure")
        yield from _command_rows(warm, rounds)
        yield from _app_rows(browser, warm, rounds, only)
        yield from _memory_rows(browser, warm)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="how many starts of each kind")
    parser.add_argument("--only", default="", help="time only the views with this in their name")
    report("First starts, medians", rows(**vars(parser.parse_args())), ("warm", "cold"))
