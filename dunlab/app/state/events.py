"""What the visitor does in a component, each thing once and in order.

Streamlit merges messages, and keeps only a widget's last value. So the browser numbers the events
of all components, and reports every one that has not been acknowledged:

    browser   1 --->   1, 2 --->            3 --->
    server    does 1   does 2   <--- heard 2   does 3
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from dunlab.app.state.visit import Listener, reported, session
from dunlab.formats.web.sources import module_source

_KEY = "events"


def listen(name: str, change: Callable[[Any], object], *, keeps_notices: bool = False) -> None:
    """Hand whatever a component sends under that name to `change`, as one step of undo.

    Call it where the component is drawn. The value is the browser's word, so check it. An event
    that changes nothing on the page `keeps_notices` about the link that was opened.
    """
    session().listeners[name] = Listener(change, keeps_notices)


def heard() -> tuple[str, int]:
    """The acknowledgement, for a component that must know which events its data follows from."""
    return session().heard


def acknowledge() -> None:
    now = session()
    data = {"session": now.id, "heard": now.heard}
    component_of("events")(key=_KEY, data=data, on_outbox_change=_take_new_events)


def _take_new_events() -> None:
    """Streamlit calls this after the callbacks of the buttons in the same message."""
    now = session()
    match reported(_KEY, {}).get("outbox"):
        # After a lost connection, the outbox holds what was done in the last session.
        case {"session": now.id, "sender": str(sender), "events": list(events)}:
            _queue(sender, events)


def _queue(sender: str, events: list[object]) -> None:
    """Each load of the page is a new sender, which numbers its events from 1."""
    now = session()
    last = now.heard[1] if now.heard[0] == sender else 0
    earlier: list[Callable[[], object]] = []
    for event in events:
        match event:
            case {"number": int(number), "name": str(name), **more} if number > last:
                last = number
                if listener := now.listeners.get(name):
                    if not listener.keeps_notices:
                        now.notices.clear()
                    change = partial(listener.change, more.get("value"))
                    (earlier if more.get("precedesClick") else now.actions).append(change)
    now.actions.extendleft(reversed(earlier))
    now.heard = sender, last


def component_of(name: str) -> Callable[..., Any]:
    """The component in this folder's `name.js`. None of them shows anything."""
    return st.components.v2.component(f"dunlab_{name}", js=module_source(f"app/state/{name}.js"))
