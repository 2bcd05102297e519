"""Tells a visitor's change from a widget that is only behind.

With each action, the browser reports every widget. One whose new value is still on its way
reports the old one, and Streamlit takes that echo for a change. A visitor does one thing at a
time, so a replaced value is believed only when nothing else has happened.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

import streamlit as st


@dataclass
class Echoes:
    # By widget key: the values that the browser may still hold, until it reports the latest.
    replaced: dict[str, list[object]] = field(default_factory=dict)
    # By widget key: the change to make, if the report proves to be the visitor's own.
    doubted: dict[str, Callable[[], None]] = field(default_factory=dict)
    # Widgets that are behind. They need their value again, even if it is the one they reported.
    behind: set[str] = field(default_factory=set)
    has_acted: bool = False

    def send(self, key: str, value: object) -> None:
        """Make a widget show `value`."""
        if key not in st.session_state:
            self.replaced.pop(key, None)
        elif st.session_state[key] != value or key in self.behind:
            held = self.replaced.setdefault(key, [])
            held.extend(one for one in (st.session_state[key], value) if one not in held)
        else:
            self.replaced.pop(key, None)
            return  # A value sent back to the browser would jolt a slider in mid-drag.
        st.session_state[key] = value
        self.behind.discard(key)

    def receive(self, key: str, change: Callable[[], None]) -> None:
        """A widget has reported a different value."""
        if st.session_state[key] in self.replaced.get(key, ()):
            self.doubted[key] = change
        else:
            change()

    def decide(self, *, has_address_moved: bool) -> None:
        """Call at the start of a run, when all the callbacks are over."""
        doubted, self.doubted = self.doubted, {}
        if len(doubted) == 1 and not (self.has_acted or has_address_moved):
            doubted.popitem()[1]()
        self.behind.update(doubted)
        self.has_acted = False


def echoes() -> Echoes:
    found: Echoes = st.session_state.setdefault("echoes", Echoes())
    return found
