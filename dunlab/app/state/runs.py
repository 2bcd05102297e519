"""The two ends of a run: take in what the visitor did, and tell the browser where things stand."""

import streamlit as st
from streamlit import config
from streamlit.runtime.scriptrunner import RerunException

from dunlab.app.state import address, browser_tab, events, kept
from dunlab.app.state.history import step
from dunlab.app.state.visit import announce, reported, session, set_unbound, uninterrupted
from dunlab.core.errors import DunlabError

_RECEIPT = "receipt"
_ABSENT = object()


def begin_run() -> None:
    """Take in widgets, then the address, then clicks, in the order that a visitor does them."""
    _take_runs_in_turn()
    now, pairs = session(), address.reported_pairs()
    receipt = str(reported(_RECEIPT))
    reports = {key: reported(key, _ABSENT) for key, each in now.widgets.items() if each.change}
    with uninterrupted():
        # After a lost connection, the browser may hold the receipt of an earlier session.
        is_ours = receipt.isdecimal() and len(receipt) < 20 and int(receipt) <= now.receipts_sent
        now.receipt_seen = int(receipt) if is_ours else 0
        now.drawn.clear()
        for key, report in reports.items():
            _take_report(key, report)
        address.follow(pairs)
    while now.actions:
        _do_next_action()


def _take_runs_in_turn() -> None:
    """Turn Streamlit's fast reruns off, even where the host starts it with them on.

    A fast rerun discards a message that its run has not yet read, so the click in it never reaches
    the app. It also starts while the last run is still changing the session. Streamlit reads the
    option at each message, and a visitor has nothing to click until a run has come this far.
    """
    config.set_option("runner.fastReruns", False)


def _do_next_action() -> None:
    now = session()
    action = now.actions.popleft()
    try:
        with uninterrupted(), step():
            action()
    except DunlabError as error:
        announce(str(error))
    except RerunException:  # It read a widget just as the visitor did something more.
        now.actions.appendleft(action)
        raise


def _take_report(key: str, report: object) -> None:
    now = session()
    widget = now.widgets[key]
    if report is _ABSENT:
        widget.take_off(now.receipts_sent + 1)
    elif widget.change and widget.mirror.is_news(report, now.receipt_seen):
        now.notices.clear()
        widget.refusal = ""
        try:
            with step():
                widget.change(report)
        except DunlabError as error:
            widget.refusal = str(error)


def is_receipt_current() -> bool:
    """Whether the browser had the end of the last whole run when it sent this message."""
    return bool(reported(_RECEIPT) == str(session().receipts_sent))


def end_run() -> None:
    """Call last. The style sheet hides the receipt, a box that the browser reports like any."""
    address.publish()
    browser_tab.watch()
    kept.store()
    events.acknowledge()
    now = session()
    for key in now.widgets.keys() - now.drawn:
        now.widgets[key].take_off(now.receipts_sent + 1)
    now.receipts_sent += 1
    set_unbound(_RECEIPT, str(now.receipts_sent))
    st.text_input("Receipt", str(now.receipts_sent), key=_RECEIPT)
