"""The ways to change the session: a bound widget, or a button's action."""

import inspect
from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeVar

from dunlab.app.state.linked import Linked
from dunlab.app.state.mirror import Mirror
from dunlab.app.state.visit import BoundWidget, announce, reported, session, set_unbound
from dunlab.core.errors import DunlabError

_Value = TypeVar("_Value")
_Drawn = TypeVar("_Drawn")


def action(change: Callable[..., object], *arguments: object) -> Callable[[], None]:
    """A callback for `on_click`. The next whole run does it, after what was typed before it."""
    return partial(session().queue, partial(change, *arguments))


def event(key: str, name: str, change: Callable[[Any], object]) -> Callable[[], None]:
    """A callback for a widget that is not bound, such as a table's `on_select`."""
    now = session()
    return lambda: now.queue(partial(change, reported(key, {}).get(name)))


def bound(
    widget: Callable[..., _Drawn], key: str, value: _Value, change: Callable[[_Value], object]
) -> Callable[..., _Drawn]:
    """A Streamlit widget that shows `value`, and hands each new value to `change`.

        bound(st.slider, "loops", loops, set_loops)("Loops", 0, 20)

    If `change` raises `DunlabError`, what was typed stays, and `refusal` says why. Draw it only
    where it is in view (`if fold.open`): in a closed popover it would not take a new value.
    """

    def draw(*arguments: Any, **options: Any) -> _Drawn:
        # The value is also the default, which a widget falls back on whenever it mounts afresh.
        shown, parameter = _send(key, value, change), _default_parameter(widget)
        if parameter == "index" and shown is not None:
            shown = list(options["options"] if "options" in options else arguments[1]).index(shown)
        return widget(*arguments, key=key, **{parameter: shown}, **options)

    return draw


def bound_to(widget: Callable[..., _Drawn], linked: Linked[Any]) -> Callable[..., _Drawn]:
    """A widget that edits a value in the link. Its key is the value's name."""
    return bound(widget, linked.name, linked.value, linked.set)


def refusal(key: str) -> str:
    """What was wrong with the text in a bound widget that has been drawn, if anything."""
    return session().widgets[key].refusal


def retry(key: str) -> None:
    """Offer a box's refused text again, from an action that may have removed the reason."""
    widget = session().widgets.get(key)
    if widget and widget.refusal and widget.change:
        try:
            widget.change(widget.mirror.held)
            widget.refusal = ""
        except DunlabError as error:
            widget.refusal = str(error)


def check_nothing_refused() -> None:
    """Raises `DunlabError` if a box on the page holds text that was not taken.

    A link or a file would then be of the level before that text. Call this after the page is drawn.
    """
    now = session()
    for key in now.drawn:
        if message := now.widgets[key].refusal:
            raise DunlabError(message)


def announce_hidden_drafts() -> None:
    """The click that sent the text may also have hidden its refusal. Call this after the page."""
    now = session()
    for key, widget in now.widgets.items():
        if widget.holds_draft and widget.change and key not in now.drawn:
            announce(f"Your text was not taken, and waits in its box. {widget.refusal}")


def _send(key: str, value: object, change: Callable[[Any], object]) -> object:
    """Make the widget show `value`, unless it holds refused text. Gives what it will show."""
    now = session()
    widget = now.widgets.setdefault(key, BoundWidget(Mirror(value)))
    is_new = widget.change is None
    if (is_new and not widget.holds_draft) or widget.value != value:
        widget.refusal = ""
    shown = widget.mirror.held if widget.refusal else value
    # A new widget starts at its default, unless the browser has not yet removed the old one.
    may_linger = is_new and now.receipt_seen < widget.gone_by
    # A value sent for no reason would jolt a slider in mid-drag, and a visitor who chose it again
    # would pass for a browser that is behind.
    if may_linger or not widget.mirror.shows(shown):
        set_unbound(key, shown)
        widget.mirror.note_sent(shown, now.receipts_sent + 1)
    widget.value, widget.change = value, change
    now.drawn.add(key)
    return shown


def _default_parameter(widget: Callable[..., object]) -> str:
    return _default_parameter_of(getattr(widget, "__func__", widget))


@cache
def _default_parameter_of(function: Callable[..., object]) -> str:
    return ({"value", "index", "default"} & inspect.signature(function).parameters.keys()).pop()
