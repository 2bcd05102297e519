"""What the visitor does in a component, each thing once and in order.

Streamlit merges messages, and keeps only a widget's last value. So the browser numbers the events
of all components, and reports every one that has not been acknowledged:

    browser   1 --->   1, 2 --->            3 --->
    server    does 1   does 2   <--- heard 2   does 3
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from dunlab.app.state.script import component_of
from dunlab.app.state.visit import Listener, reported, session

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
    from dunlab.app.state.outbox import read_outbox  # The first map need not wait for Pydantic.

    now = session()
    outbox = read_outbox(reported(_KEY, {}).get("outbox"))
    if outbox is None:
        return
    if outbox.session != now.id:  # After a lost connection, it holds what the last session did.
        return
    last = now.heard[1] if now.heard[0] == outbox.sender else 0
    earlier: list[Callable[[], object]] = []
    for event in outbox.events:
        if event.number > last and (listener := now.listeners.get(event.name)):
            if not listener.keeps_notices:
                now.notices.clear()
            change = partial(listener.change, event.value)
            (earlier if event.precedes_click else now.actions).append(change)
        last = max(last, event.number)
    now.actions.extendleft(reversed(earlier))
    now.heard = outbox.sender, last
