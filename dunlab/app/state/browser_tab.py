"""What only the browser's tab knows: what a reload would lose, and what was really typed.

A reload starts a new session. Streamlit keeps the old one for two minutes, and the tab remembers
which one that was, so the new session can take its uploads over.
"""

from abc import ABC, abstractmethod
from contextlib import suppress
from copy import deepcopy
from functools import partial
from weakref import WeakValueDictionary

from dunlab.app.state import address
from dunlab.app.state.binding import action
from dunlab.app.state.script import component_of
from dunlab.app.state.visit import Session, announce, reported, session
from dunlab.core.errors import DunlabError, quoted

_KEY = "browser-tab"
_sessions: WeakValueDictionary[str, Session] = WeakValueDictionary()  # by their secret ids


class Upload(ABC):
    """A `part` that holds a file of the visitor's. It outlasts a reload."""

    @property
    @abstractmethod
    def file_name(self) -> str:
        """Empty while there is no file."""


def recall() -> None:
    """Take what an earlier session left, once the browser has sent it. This one's own is newer."""
    now, kept = session(), reported(_KEY, {}).get("kept")
    if now.has_recalled or not isinstance(kept, dict):
        return
    now.has_recalled = True
    match kept.get("uploads"):
        case {"session": str(earlier), "names": list(names)}:
            _take_over_uploads(_sessions.get(earlier), names)


def _take_over_uploads(earlier: Session | None, names: list[object]) -> None:
    now = session()
    if earlier:  # They are copied, as a tab that was duplicated is still using its own.
        now.parts |= deepcopy(_uploads_of(earlier)) | _uploads_of(now)
    elif names:
        lost = " and ".join(map(quoted, names[:2]))
        announce(f"The server no longer has {lost}. Upload again to go on where you were.")


def _uploads_of(visit: Session) -> dict[type, Upload]:
    parts = list(visit.parts.items())
    return {kind: each for kind, each in parts if isinstance(each, Upload) and each.file_name}


def _take_retyped_text() -> None:
    """Text that Streamlit may have passed over. See `watchTyping` in browser_tab.js."""
    now = session()
    match reported(_KEY, {}).get("typed"):
        case {"key": str(key), "text": str(text), "isLast": is_last} if key in now.widgets:
            put = now.actions.append if is_last else now.actions.appendleft
            put(partial(_retype, key, text))


def _retype(key: str, text: str) -> None:
    if change := session().widgets[key].change:
        with suppress(DunlabError):  # The box has reported this text too, and shows the refusal.
            change(text)


def keep() -> None:
    now = session()
    _sessions[now.id] = now
    data = {
        "session": now.id,
        "uploads": [each.file_name for each in _uploads_of(now).values()],
        "hasRecalled": now.has_recalled,
    }
    component_of("browser_tab")(
        key=_KEY,
        data=data,
        on_kept_change=lambda: None,
        on_moved_change=action(address.reopen),
        on_typed_change=_take_retyped_text,
    )
