"""One budget for all the server's work. The host sets it, and the limits here follow from it.

views        what a page or a download waits for
timekeeping  a survey's trial, which refuses early what would take too long
turns        shares the workers among visitors, and stops work that passes a limit
worker       a process that can be ended in the middle of anything
"""

import os
from functools import cache

from dunlab.core.errors import DunlabError, quoted

DEFAULT = 200_000_000  # tiles times seeds
# A tile that is drawn, kept or exported takes far more time and memory than one that is measured.
DRAWN_WEIGHT = 15
# The slowest settings take about 80 µs a tile. A map up to this size is therefore over soon enough
# to be made in the server's own process, where it cannot be stopped but needs no worker.
SMALL_TILES = 20_000
NO_LIMIT = "Python and the command line have no such limit."

_LEAST_TILES = 1000  # A smaller map costs about as much as one of this size.
_UNASKED_SHARE = 0.05  # This share of the budget may be measured with no click.
# Several times what a usual tile takes, so that for a usual recipe the count of tiles decides.
_SECONDS_A_TILE = 0.6e-6
_LEAST_SECONDS, _UNASKED_SECONDS = 2.0, 3.0
_WORKING_BYTES = 250_000_000
_COPIES_OF_A_FILE = 5  # in the server's memory, on the file's way to a browser


@cache
def limit() -> int:
    text = os.environ.get("DUNLAB_BUDGET", str(DEFAULT))
    try:
        return int(text.replace(",", ""))
    except ValueError:
        raise DunlabError(f"DUNLAB_BUDGET must be a whole number, not {quoted(text)}.") from None


def allowed_seconds() -> float:
    """The processor time of one request that a visitor has clicked for."""
    return max(limit() * _SECONDS_A_TILE, _LEAST_SECONDS)


def unasked_seconds() -> float:
    """The processor time of a view that nobody has clicked for, such as a link's."""
    return min(_UNASKED_SECONDS, allowed_seconds())


def working_bytes() -> int:
    """The memory that all the workers together may take, beyond what they need to run at all."""
    return _WORKING_BYTES * max(limit(), DEFAULT) // DEFAULT


def largest_file() -> int:
    """The bytes of the largest download."""
    return working_bytes() // _COPIES_OF_A_FILE


def most_seeds(tiles: int, *, drawn: bool = False) -> int:
    """How many maps of that many tiles one request may make."""
    return limit() // (max(tiles, _LEAST_TILES) * (DRAWN_WEIGHT if drawn else 1))


def most_unasked_seeds(tiles: int) -> int:
    """How many maps of that many tiles may be measured with no click."""
    return int(most_seeds(tiles) * _UNASKED_SHARE)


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
    raise DunlabError(f"{excess} {remedy} {NO_LIMIT}")


def duration(seconds: float) -> str:
    """A time as a message gives it."""
    size, unit = (60, "minutes") if seconds >= 100 else (1, "s") if seconds >= 1 else (0.001, "ms")
    return f"{seconds / size:,.1f}".removesuffix(".0") + f" {unit}"
