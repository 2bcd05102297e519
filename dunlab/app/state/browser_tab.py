"""What only the browser's tab knows: what a reload would lose, and what was really typed.

A reload starts a new session. Streamlit keeps the old one for two minutes, and the tab remembers
which one that was, so the new session can take its uploads over.
"""

from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from weakref import WeakValueDictionary

from dunlab.app.state import address
from dunlab.app.state.events import component_of, listen
from dunlab.app.state.visit import Session, announce, session
from dunlab.core.errors import DunlabError, quoted

_KEY = "browser-tab"
_sessions: WeakValueDictionary[str, Session] = WeakValueDictionary()  # by their secret ids


@dataclass
class Upload:
    """A `part` that holds a file of the visitor's. It outlasts a reload."""

    file_name: str = ""  # empty while there is no file


def watch() -> None:
    """Call at the end of each run."""
    now = session()
    _sessions[now.id] = now
    listen("went back", lambda _: address.reopen())
    listen("typed", _retype)
    listen("earlier uploads", _take_over_uploads, keeps_notices=True)
    names = [each.file_name for each in _uploads_of(now).values()]
    component_of("browser_tab")(
        key=_KEY, data={"session": now.id, "uploads": names, "heard": now.heard}
    )


def _take_over_uploads(noted: object) -> None:
    now = session()
    match noted:
        case {"session": str(earlier)} if visit := _sessions.get(earlier):
            # They are copied, since a tab that was duplicated is still using its own.
            now.parts |= deepcopy(_uploads_of(visit)) | _uploads_of(now)
        case {"names": list(names)}:
            lost = " and ".join(map(quoted, names[:2]))
            announce(f"The server no longer has {lost}. Upload again to go on where you were.")


def _uploads_of(visit: Session) -> dict[type, Upload]:
    parts = list(visit.parts.items())
    return {kind: each for kind, each in parts if isinstance(each, Upload) and each.file_name}


def _retype(typed: object) -> None:
    """Take text that Streamlit may have passed over. See `watchTyping` in browser_tab.js."""
    widgets = session().widgets
    match typed:
        case {"key": str(key), "text": str(text)} if key in widgets:
            if change := widgets[key].change:
                with suppress(DunlabError):  # The box has reported it too, and shows the refusal.
                    change(text)
