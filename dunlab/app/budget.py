"""One limit on the work of a request, counted in tiles times seeds. The host sets it."""

import os
import threading
from contextlib import AbstractContextManager, nullcontext
from functools import cache

import streamlit as st

from dunlab.app import state
from dunlab.app.components.widgets import plain
from dunlab.core.errors import DunlabError, quoted

DEFAULT = 200_000_000
# A tile that is drawn, kept or exported takes far more time and memory than one that is measured.
DRAWN_WEIGHT = 15
_UNASKED_SHARE = 0.05  # of the budget: the most that opening a link may start
_LEAST_TILES = 1000  # A smaller map costs about as much as one of this size.
_SLIGHT_TILES = 100_000
_LARGE_TILES = 300_000
_large_work = threading.RLock()


@cache
def limit() -> int:
    text = os.environ.get("DUNLAB_BUDGET", str(DEFAULT))
    try:
        return int(text.replace(",", ""))
    except ValueError:
        raise DunlabError(f"DUNLAB_BUDGET must be a whole number, not {quoted(text)}.") from None


def most_seeds(tiles: int, *, drawn: bool = False) -> int:
    """How many maps of that many tiles one request may make."""
    return limit() // (max(tiles, _LEAST_TILES) * (DRAWN_WEIGHT if drawn else 1))


def most_unasked_seeds(tiles: int) -> int:
    """How many maps of that many tiles may be measured with no click."""
    return int(most_seeds(tiles) * _UNASKED_SHARE)


def is_slight(tiles: int, seeds: int = 1) -> bool:
    """Whether these maps are drawn in a moment, and with no question asked."""
    return tiles * seeds <= min(_SLIGHT_TILES, limit() * _UNASKED_SHARE / DRAWN_WEIGHT)


def check(tiles: int, seeds: int = 1, *, drawn: bool = False) -> None:
    """Raise `DunlabError` if that many maps of that many tiles are over the budget."""
    most = most_seeds(tiles, drawn=drawn)
    if seeds <= most:
        return
    if most:
        excess = f"{seeds:,} maps of {tiles:,} tiles are more than this server makes at once."
        remedy = f"Ask for at most {most:,}, or make the map smaller."
    else:
        excess = f"A map of {tiles:,} tiles is more than this server makes."
        remedy = "Make the map smaller."
    raise DunlabError(f"{excess} {remedy} Python and the command line have no such limit.")


def turn(tiles: int) -> AbstractContextManager[object]:
    """Hold this while making or drawing a map: visitors' large maps take memory one at a time."""
    return _large_work if tiles > _LARGE_TILES else nullcontext()


def may_draw(tiles: int, seeds: int = 1) -> bool:
    """Whether to draw these maps now. If not, the page says why, or offers a button."""
    try:
        check(tiles, seeds, drawn=True)
    except DunlabError as error:
        st.error(plain(error))
        return False
    now = state.session()
    if now.large_work_allowed or tiles * seeds * DRAWN_WEIGHT <= limit() * _UNASKED_SHARE:
        return True
    st.info(f"This view has {tiles * seeds:,} tiles, which can take a few seconds to build.")
    st.button("Build it", type="primary", on_click=lambda: setattr(now, "large_work_allowed", True))
    return False
