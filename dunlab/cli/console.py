"""Progress and warnings go to standard error, so that standard output holds only results."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress

_REDRAW_SECONDS = 0.1


def tell(message: str) -> None:
    print(message, file=sys.stderr)


@contextmanager
def progress_bar(description: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with the work done and the total. Drawn only on a terminal."""
    console = Console(stderr=True)
    if not console.is_terminal:  # A disabled bar still prints a blank line in rich 13.
        yield lambda done, total: None
        return
    # Rich would redraw from a thread, and a process that has threads cannot fork its workers.
    with Progress(console=console, transient=True, auto_refresh=False) as progress:
        task, drawn = progress.add_task(description, total=None), 0.0

        def update(done: int, total: int) -> None:
            nonlocal drawn
            progress.update(task, completed=done, total=total)
            if time.monotonic() > drawn + _REDRAW_SECONDS:
                progress.refresh()
                drawn = time.monotonic()

        yield update
