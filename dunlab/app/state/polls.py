"""Parts of the page that follow something on the server, such as a job.

Streamlit's `run_every` will not do: its message repeats a click that is about to be sent.
"""

from collections.abc import Callable, Mapping

import streamlit as st

from dunlab.app.state.events import component_of
from dunlab.app.state.runs import is_receipt_current
from dunlab.app.state.visit import reported, session


def polled(name: str, show: Callable[[bool], bool]) -> None:
    """Draws `show(is_poll)`, and then that alone, again and again, for as long as it says yes."""
    in_whole_run, key = iter([True]), f"poll-{name}"

    @st.fragment
    def part() -> None:
        is_poll = not next(in_whole_run, False)
        if is_poll and _needs_whole_run(reported(key, {})):
            st.rerun()
        # A browser that lacks the last receipt keeps polling, until it is clear whether that
        # receipt is on its way or lost.
        if show(is_poll) or (is_poll and not is_receipt_current()):
            data = {"receipt": session().receipts_sent, "isPoll": is_poll}
            component_of("polls")(
                key=key, data=data, on_poll_change=lambda: None, on_input_change=lambda: None
            )

    part()


def _needs_whole_run(sent: Mapping[str, object]) -> bool:
    """Whether redrawing the polled part alone would leave the rest of the page out of date.

    That happens in two ways. Streamlit may put what the visitor has just done in the poll's
    message. Or a poll may arrive just as a run ends, and Streamlit then drops the messages that the
    run had not yet passed on. Messages keep their order, so a browser that has heard of a receipt
    from a poll, and does not hold that receipt, has lost the end of its run.
    """
    now = session()
    has_lost_a_run = sent.get("poll") == now.receipts_sent and not is_receipt_current()
    return bool(sent.get("input") or now.actions or has_lost_a_run)
