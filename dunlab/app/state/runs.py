"""The two ends of a run: take in what the visitor did, and tell the browser where things stand."""

import streamlit as st

from dunlab.app.state import address
from dunlab.app.state.history import step
from dunlab.app.state.visit import announce, reported, session, set_unbound, uninterrupted
from dunlab.core.errors import DunlabError

_RECEIPT = "receipt"
_ABSENT = object()


def begin_run() -> None:
    """Widgets first, then the address, then clicks: the order in which a visitor can do them."""
    now, pairs = session(), address.reported_pairs()
    receipt = str(reported(_RECEIPT))
    reports = {key: reported(key, _ABSENT) for key, each in now.widgets.items() if each.change}
    with uninterrupted():
        now.receipt_seen = int(receipt) if receipt.isdecimal() else 0
        now.drawn.clear()
        for key, report in reports.items():
            _take_report(key, report)
        address.follow(pairs)
    while now.actions:
        now.notices.clear()
        try:
            with uninterrupted(), step():
                now.actions.popleft()()
        except DunlabError as error:
            announce(str(error))


def _take_report(key: str, report: object) -> None:
    now = session()
    widget = now.widgets[key]
    if report is _ABSENT:
        widget.change = None
    elif widget.change and widget.mirror.is_news(report, now.receipt_seen):
        now.notices.clear()
        widget.refusal = ""
        try:
            with step():
                widget.change(report)
        except DunlabError as error:
            widget.refusal = str(error)


def end_run() -> None:
    """Call last. The style sheet hides the receipt, a box that the browser reports like any."""
    address.publish()
    now = session()
    for key in now.widgets.keys() - now.drawn:
        now.widgets[key].change = None
    now.receipts_sent += 1
    set_unbound(_RECEIPT, str(now.receipts_sent))
    st.text_input("Receipt", str(now.receipts_sent), key=_RECEIPT)
