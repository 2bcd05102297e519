"""From starting the server to the first map in Chromium, against an empty app."""

import tempfile
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from statistics import median

from playwright.sync_api import Browser

from benchmarks import empty_app
from benchmarks.timing import Row, duration, report
from tests.support.pages import LAPTOP, PATIENCE
from tests.support.server import Server, chromium, serve

_FIRST_STARTS = 3
_RESTARTS_EACH = 3


def _to_first_sight(
    browser: Browser, start: Callable[[], AbstractContextManager[Server]], result: str
) -> float:
    with browser.new_context(viewport=LAPTOP) as context:
        page = context.new_page()
        began = time.perf_counter()
        with start() as server:
            page.goto(server.url, wait_until="commit")
            # Not Playwright's own wait, which looks only twice a second.
            while not page.locator(result).is_visible():
                if time.perf_counter() - began > PATIENCE:
                    raise TimeoutError(server.log)
                time.sleep(0.02)
            taken = time.perf_counter() - began
            server.wait_until_idle()
    return taken


def main() -> None:
    peer, first, again = [], [], []
    with chromium() as browser:
        for _ in range(_FIRST_STARTS):
            # As after an install: no compiled generators, and no list of fonts.
            with tempfile.TemporaryDirectory() as caches:
                places = {"NUMBA_CACHE_DIR": caches, "MPLCONFIGDIR": caches}

                def ours(env: dict[str, str] = places) -> AbstractContextManager[Server]:
                    return serve(env=env)

                first.append(_to_first_sight(browser, ours, "img.dunlab-map"))
                for _ in range(_RESTARTS_EACH):
                    peer.append(_to_first_sight(browser, empty_app.empty_app, empty_app.RESULT))
                    again.append(_to_first_sight(browser, ours, "img.dunlab-map"))
    floor, cold, warm = map(median, (peer, first, again))
    rows = [
        Row("restart", warm / floor, at_most=2, details=(duration(floor), duration(warm))),
        Row(
            "what a first start adds to the empty app's time",
            (cold - floor) / floor,
            at_most=10,
            details=(duration(floor), duration(cold)),
        ),
    ]
    report("Server start to first map, medians", rows, ("empty app", "dunlab"))


if __name__ == "__main__":
    main()
