"""Undo and redo. A step is all that one action changed, so no page needs code for undo."""

from collections.abc import Iterator
from contextlib import contextmanager

from dunlab.app.state.values import declared
from dunlab.app.state.visit import Work, session


@contextmanager
def step() -> Iterator[None]:
    """One step of undo, if the work changes. A change that stops halfway is taken back."""
    now, before = session(), work()
    undone = len(now.future)
    try:
        yield
    except BaseException:
        _restore(before)
        raise
    is_undo_or_redo = len(now.future) != undone
    if work() != before and not is_undo_or_redo:
        now.past.append(before)
        now.future.clear()


def undo() -> None:
    now = session()
    if now.past:
        now.future.append(work())
        _restore(now.past.pop())


def redo() -> None:
    now = session()
    if now.future:
        now.past.append(work())
        _restore(now.future.pop())


def _is_view(name: str) -> bool:
    return declared(name)[name].is_view


def work() -> Work:
    """All that the visitor has made, as it stands."""
    now = session()
    made = {name: text for name, text in now.fields.items() if not _is_view(name)}
    return Work(now.a, now.b, made, now.removed_looks)


def _restore(made: Work) -> None:
    now = session()
    now.a, now.b, now.removed_looks = made.a, made.b, made.removed_looks
    now.fields = {name: text for name, text in now.fields.items() if _is_view(name)} | made.fields
