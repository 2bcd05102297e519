"""Lets a plug-in's generators and stats into the registries, where their names must be free."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from pathlib import Path

from dunlab.core.errors import DunlabError
from dunlab.generators import GENERATORS
from dunlab.generators.record import Generator
from dunlab.model.stats import STATS, Stat, add_stat

Entry = Generator | Stat

_waiting: ContextVar[list[Entry] | None] = ContextVar("waiting", default=None)


def admit(new: Entry) -> None:
    waiting = _waiting.get()
    # A file that is being loaded takes the place of all that it declared before.
    standing = [each for each in _all() if waiting is None or not _is_from(each, new.origin)]
    for old in (*standing, *(waiting or ())):
        if type(old) is type(new) and old.name == new.name and not _is_rerun(old, new):
            owner = Path(old.origin).name if old.origin else "dunlab"
            kind = type(new).__name__.lower()
            raise DunlabError(f"{owner} already has a {kind} called {new.name}. Rename yours.")
    if waiting is None:
        _enter([new])
    else:
        waiting.append(new)


@contextmanager
def replacing(file: str) -> Iterator[list[Entry]]:
    """What is declared meanwhile replaces what that file had declared, or on an error nothing."""
    declared: list[Entry] = []
    token = _waiting.set(declared)
    try:
        yield declared
    finally:
        _waiting.reset(token)
    gone = [each for each in _all() if _is_from(each, file)]
    _enter(declared)
    GENERATORS.reset({name: each for name, each in GENERATORS.items() if each not in gone})
    STATS.reset({name: each for name, each in STATS.items() if each not in gone})


def _all() -> list[Entry]:
    return [*GENERATORS.values(), *STATS.values()]


def _enter(entries: Iterable[Entry]) -> None:
    for entry in entries:
        if isinstance(entry, Stat):
            add_stat(entry)
        else:
            GENERATORS.add(entry.name, entry)


def _is_from(entry: Entry, file: str) -> bool:
    return bool(entry.origin) and os.path.realpath(entry.origin) == os.path.realpath(file)


def _is_rerun(old: Entry, new: Entry) -> bool:
    """The same definition run again, as in a notebook or by `importlib.reload`."""
    return bool(old.origin) and _definition(old) == _definition(new)


def _definition(entry: Entry) -> tuple[str, str]:
    if isinstance(entry, Generator):
        return entry.settings.__module__, entry.settings.__qualname__
    assert isinstance(entry.measure, partial)
    function = entry.measure.args[-1]
    return function.__module__, function.__qualname__
