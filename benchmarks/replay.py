"""What a 512 x 512 replay costs: memory on the server and in Chromium, bytes sent, and smoothness.

Server memory is the rise in a new process's resident size, at its peak, from before the level is
built. Browser memory is the script heap with its arrays, plus the canvas, less that of a page
with a small map.
"""

import json
import multiprocessing
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import psutil

from benchmarks.timing import Row, duration, report
from dunlab.app.components.maps.replay import replay_data
from dunlab.recipes.links import write_link
from dunlab.recipes.pipeline import build
from dunlab.recipes.recipe import Recipe
from dunlab.replay.gif import replay_gif
from dunlab.replay.recording import record
from tests.support.pages import PATIENCE, visit
from tests.support.server import chromium, serve

MOST_MB = 100
_SIZE = {"seed": 1, "width": 512, "height": 512}
RECIPES = {
    "cave": Recipe.of("cave", loops=4, **_SIZE),
    # The worst case: 49 maps are thrown away, and most tiles change in each of 20 loops.
    "cave, never settling": Recipe.of(
        "cave", loops=20, birth=1, kill=0, overpop=2, update="together", connect="reject", **_SIZE
    ),
    "walker": Recipe.of("walker", max_walkers=64, **_SIZE),
    "arena": Recipe.of("arena", density=0.6, top_up=True, furnish=True, **_SIZE),
}
WORKS = {"page": lambda replay: json.dumps(replay_data(replay)), "GIF": replay_gif}

_FRAMES_A_SECOND = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  const began = await frame();
  let frames = 1;
  while ((await frame()) - began < 4000) frames++;
  return frames / 4;
}"""


def on_the_server(recipe: Recipe, work: str) -> tuple[int, float, int, int]:
    """The steps, the seconds, the bytes made, and the most bytes held."""
    WORKS[work](record(build(recipe.replace(width=24, height=24))))  # loads code and art
    process, done = psutil.Process(), threading.Event()
    sizes = [process.memory_info().rss]

    def watch() -> None:
        while not done.wait(0.001):
            sizes.append(process.memory_info().rss)

    threading.Thread(target=watch).start()
    began = time.perf_counter()
    replay = record(build(recipe))
    made = WORKS[work](replay)
    seconds = time.perf_counter() - began
    done.set()
    return len(replay.steps), seconds, len(made), max(sizes) - sizes[0]


def _held(page: Any) -> int:
    tools = page.context.new_cdp_session(page)
    tools.send("HeapProfiler.collectGarbage")
    usage = tools.send("Runtime.getHeapUsage")
    return int(usage["usedSize"] + usage["backingStorageSize"])


def in_the_browser(browser: Any, address: str, before: int) -> tuple[int, float]:
    """The bytes that the page holds beyond `before`, and the frames a second as it plays."""
    page = visit(browser, address, reduced_motion="reduce")
    ready = page.locator(".replay:not([inert])")
    button = page.get_by_role("button", name="Build it")
    ready.or_(button).wait_for(timeout=PATIENCE * 1000)
    if button.is_visible():  # Only a replay that takes seconds to record waits for a click.
        button.click()
        ready.wait_for(timeout=PATIENCE * 1000)
    canvas = page.locator(".dunlab-replay").evaluate("canvas => 4 * canvas.width * canvas.height")
    added = _held(page) - before + canvas
    page.get_by_label("Speed").select_option("4")
    page.get_by_role("button", name="Run the replay", exact=True).click()
    rate = page.evaluate(_FRAMES_A_SECOND)
    page.context.close()
    return added, rate


def main() -> None:
    rows = []
    fresh = multiprocessing.get_context("spawn")
    for name, recipe in RECIPES.items():
        for work in WORKS:
            with ProcessPoolExecutor(1, fresh) as pool:
                steps, seconds, made, peak = pool.submit(on_the_server, recipe, work).result()
            details = (str(steps), duration(seconds), f"{made / 1e6:.1f} MB")
            rows.append(_memory(f"{name}: server memory for the {work}", peak, details))
    with chromium() as browser, serve() as server:
        plain = visit(browser, f"{server.url}?generator=cave")
        before = _held(plain)
        plain.context.close()
        for name, recipe in RECIPES.items():
            address = f"{server.url}?{write_link(recipe)}&playground.view=replay"
            added, rate = in_the_browser(browser, address, before)
            rows.append(_memory(f"{name}: browser memory", added))
            rows.append(Row(f"{name}: frames a second at 4x speed", rate, at_least=30, unit=""))
    report("Replay at 512 x 512", rows, ("steps", "time", "size"))


def _memory(work: str, size: int, details: tuple[str, ...] = ()) -> Row:
    return Row(work, size / 1e6, at_most=MOST_MB, unit=" MB", details=details)


if __name__ == "__main__":
    main()
