"""Keeps a user's matplotlibrc, and their notebook's style, out of dunlab's pictures and pages."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

_lock = threading.Lock()
_restore = ExitStack()
_drawing = 0  # how many calls, in all threads, need the defaults just now


@contextmanager
def matplotlib_defaults() -> Iterator[None]:
    """Make a figure and save it in here. As a decorator, it covers a whole function.

    All threads share matplotlib's settings. So the first call to come sets the defaults, and the
    last to leave puts the user's own back.
    """
    import matplotlib  # It is slow to import, and text output does not need it.

    global _drawing
    with _lock:
        if not _drawing:
            _restore.enter_context(matplotlib.rc_context())
            matplotlib.rcdefaults()
            matplotlib.rcParams["svg.hashsalt"] = "dunlab"  # Without one, an SVG's ids are random.
        _drawing += 1
    try:
        yield
    finally:
        with _lock:
            _drawing -= 1
            if not _drawing:
                _restore.close()
