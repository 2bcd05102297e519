"""From moving a slider to the new map on screen, in Chromium, against an empty Streamlit app."""

from contextlib import ExitStack
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Page

import dunlab
from benchmarks import empty_app
from benchmarks.timing import Row, duration, report
from tests.support.pages import LAPTOP, come_to_rest, settle, thumb_of, visit, wait_for_preview
from tests.support.server import chromium, serve
from tests.support.slow_line import slow_line
from tests.support.traffic import traffic_of

_CAVE = (
    "generator=cave&seed=1&width=80&height=50&loops=4&kill=3&birth=5&update=together&density=0.4"
)
_DUNGEON = dunlab.preset("Dungeon").replace(width=80, height=50, rooms=6).link
_SIX = "page=compare&seeds=1..6"
_DELAY = 0.15  # seconds each way
_MOVES = 15
_UNTIMED = 2

# Settles with the milliseconds from the next event of that type to the end of the first frame in
# which the result has changed. A preview has changed once it matches the slider again, and the
# server's pictures once they are loaded and no preview covers them.
_WATCH = """(first, [type, selector]) => {
  const holder = first.getRootNode(), shown = () => [...holder.querySelectorAll(selector)];
  const content = (element) => element.src ?? element.textContent;
  const before = shown().map(content);
  const isNew = (element, at) => content(element) !== before[at];
  const stages = [];
  const observer = new MutationObserver(() => stages.push(document.body.dataset.preview));
  observer.observe(document.body, { attributeFilter: ["data-preview"] });
  const isReady = type === "pointermove"
    ? () => stages.includes("behind") && stages.at(-1) === "shown"
    : () => !document.body.dataset.preview && shown().some(isNew);
  window.waited = new Promise((done, fail) => addEventListener(type, () => {
    const began = performance.now();
    const look = () => {
      if (isReady()) setTimeout(() => done(performance.now() - began));
      else if (performance.now() > began + 20000) fail(new Error(`${selector} is unchanged`));
      else requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
  }, { once: true, capture: true })).finally(() => observer.disconnect());
}"""


class _Case(NamedTuple):
    name: str
    query: str
    slider: str
    most: float  # times the empty app's round trip
    is_delayed: bool = False


_CASES = [
    _Case("one 80 x 50 cave", _CAVE, "Density", 0.5),
    _Case("one 80 x 50 dungeon", _DUNGEON, "Rooms", 0.5),
    _Case("six caves", f"{_SIX}&{_CAVE}", "Density", 1),
    _Case("six dungeons", f"{_SIX}&{_DUNGEON}", "Rooms", 1),
    _Case("one cave, with 300 ms of delay", _CAVE, "Density", 0.5, is_delayed=True),
    _Case("six caves, with 300 ms of delay", f"{_SIX}&{_CAVE}", "Density", 1, is_delayed=True),
]


def _drag(page: Page, label: str, result: str, *, has_preview: bool) -> tuple[float, float]:
    """Move a slider one step. Gives the seconds to the preview, and from release to the result."""
    page.bring_to_front()
    x, y, step = thumb_of(page, label)
    page.mouse.move(x, y)
    page.mouse.down()
    if has_preview:
        wait_for_preview(page)
        page.locator(result).first.evaluate(_WATCH, ["pointermove", result])
    page.mouse.move(x + step, y)
    moved: float = page.evaluate("window.waited") if has_preview else 0
    come_to_rest(page)
    page.locator(result).first.evaluate(_WATCH, ["pointerup", result])
    page.mouse.up()
    released: float = page.evaluate("window.waited")
    settle(page)
    # The other seeds that this move set off would be counted against the next page's move.
    page.locator("table.headline.behind").wait_for(state="detached")
    return moved / 1000, released / 1000


def main() -> None:
    with ExitStack() as stack:
        empty, ours, browser = map(
            stack.enter_context, (empty_app.empty_app(), serve(), chromium())
        )
        delayed = stack.enter_context(slow_line(ours.port, _DELAY))
        peer = browser.new_context(viewport=LAPTOP).new_page()
        traffic_of(peer)
        peer.goto(empty.url)
        peer.locator(empty_app.RESULT).wait_for()
        pages = [
            visit(browser, f"{delayed if c.is_delayed else ours.url}?{c.query}") for c in _CASES
        ]
        ours.wait_until_idle()
        pictures = "img.dunlab-map, img.dunlab-thumbnail"
        # In turns, so that anything else on the machine slows them all alike.
        rounds = [
            [_drag(peer, empty_app.SLIDER, empty_app.RESULT, has_preview=False)]
            + [
                _drag(p, c.slider, pictures, has_preview=True)
                for p, c in zip(pages, _CASES, strict=True)
            ]
            for _ in range(_UNTIMED + _MOVES)
        ]
    (_, floor), *times = (
        [median(each) for each in zip(*moves, strict=True)]
        for moves in zip(*rounds[_UNTIMED:], strict=True)
    )

    def row(work: str, time: float, most: float | None) -> Row:
        return Row(work, time / floor, at_most=most, details=(duration(floor), duration(time)))

    timed = list(zip(_CASES, times, strict=True))
    rows = [row(f"move to preview: {case.name}", moved, case.most) for case, (moved, _) in timed]
    rows += [
        row(f"release to picture: {case.name}", released, 2.5)
        for case, (_, released) in timed
        if not case.is_delayed
    ]
    report(f"A slider, median of {_MOVES} moves", rows, ("empty app", "dunlab"))


if __name__ == "__main__":
    main()
