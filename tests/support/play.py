"""Walking a level in the Play view."""

import re

import numpy as np

from dunlab.measure.play import solution


def stop_the_clock(page):
    """On a busy machine a key press could last long enough to repeat."""
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def solution_keys(level):
    cells, stride = solution(level), level.draft.stride
    keys = {1: "ArrowRight", -1: "ArrowLeft", stride: "ArrowDown", -stride: "ArrowUp"}
    return [keys[move] for move in np.diff(cells).tolist()]


def place(page):
    return tuple(map(int, re.findall(r"\d+", page.locator(".bearings").text_content())[:2]))


def steps(page):
    return int(page.locator(".play .steps").text_content().split()[0])


def news(page):
    return page.locator(".play").get_by_role("status").text_content()
