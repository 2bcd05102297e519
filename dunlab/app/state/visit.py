"""The one object that holds a visit, and the only way in to Streamlit's session state."""

import secrets
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from dunlab.app.state.mirror import Mirror
from dunlab.app.state.saved import SavedRecipe, first_recipe
from dunlab.core.seeds import Seed

_Part = TypeVar("_Part")
_UNDO_STEPS = 100


@dataclass(frozen=True)
class Work:
    """What the visitor has made, and undo restores."""

    a: SavedRecipe
    b: SavedRecipe | None
    fields: dict[str, str]
    removed_looks: frozenset[int]


@dataclass
class BoundWidget:
    mirror: Mirror = field(default_factory=Mirror)
    value: object = None  # the last good value, even if refused text has been typed over it
    change: Callable[[Any], object] | None = None  # None while it is not on the page
    refusal: str = ""
    gone_by: int = 1  # the receipt of the run that took it off the page, or of the session's first

    @property
    def holds_draft(self) -> bool:
        """Refused text of several lines, such as a plan, is work, and outlasts its box."""
        return bool(self.refusal) and "\n" in str(self.mirror.held)

    def take_off(self, receipt: int) -> None:
        if self.change:
            self.change, self.gone_by = None, receipt


@dataclass(frozen=True)
class Listener:
    change: Callable[[Any], object]
    keeps_notices: bool


@dataclass
class Session:
    a: SavedRecipe  # settings A, and the playground's seed
    b: SavedRecipe | None = None  # settings B, once they are asked for
    fields: dict[str, str] = field(default_factory=dict)  # the text of each `Linked` value
    removed_looks: frozenset[int] = frozenset()  # See `kept`.
    preset_seed: Seed | None = None  # the last seed that came with a preset
    past: deque[Work] = field(default_factory=lambda: deque(maxlen=_UNDO_STEPS))
    future: list[Work] = field(default_factory=list)

    notices: list[str] = field(default_factory=list)  # about the link that was opened
    announcements: list[str] = field(default_factory=list)  # not yet shown
    large_work_allowed: bool = False
    parts: dict[type, Any] = field(default_factory=dict)

    id: str = field(default_factory=secrets.token_hex)
    receipts_sent: int = 0  # one for each run that has reached its end
    receipt_seen: int = 0  # the last that the browser has reported
    widgets: dict[str, BoundWidget] = field(default_factory=dict)
    drawn: set[str] = field(default_factory=set)  # the keys of those in this run
    actions: deque[Callable[[], object]] = field(default_factory=deque)  # clicked, not yet done
    listeners: dict[str, Listener] = field(default_factory=dict)  # by the name of their event
    heard: tuple[str, int] = ("", 0)  # the sender and the number of the last event
    address: Mirror = field(default_factory=Mirror)
    # While the link's fields equal these, the address bar stays as the visitor opened it.
    address_stands_for: dict[str, str] | None = None

    def queue(self, action: Callable[[], object]) -> None:
        """The visitor has moved on from the link that they opened, so its notices go."""
        self.notices.clear()
        self.actions.append(action)


_changing: ContextVar[Session | None] = ContextVar("changing", default=None)


def session() -> Session:
    if now := _changing.get():
        return now
    if "session" not in st.session_state:
        st.session_state["session"] = Session(SavedRecipe.of(first_recipe()))
    found: Session = st.session_state["session"]
    return found


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Streamlit may end a run at any use of its session state. In here, `session()` makes none."""
    token = _changing.set(session())
    try:
        yield
    finally:
        _changing.reset(token)


def part(kind: type[_Part]) -> _Part:
    """This visitor's `kind()`, for what a page keeps outside the link and undo, such as jobs."""
    parts = session().parts
    if kind not in parts:
        parts[kind] = kind()
    found: _Part = parts[kind]
    return found


def announce(message: str) -> None:
    """Tell the visitor in passing, as plain text."""
    session().announcements.append(message)


def reported(key: str, default: Any = None) -> Any:
    """The value of a widget that is not bound, such as a chart's selection."""
    return st.session_state.get(key, default)


def set_unbound(key: str, value: object) -> None:
    """Set a widget that is not bound, such as a fold, before it is drawn."""
    st.session_state[key] = value
