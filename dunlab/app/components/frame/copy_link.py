"""The Copy link button. It asks the server, as the address bar lacks what has just been typed."""

from dataclasses import dataclass

import streamlit as st

from dunlab.app import state
from dunlab.app.components.settings.own_content import long_link_remark
from dunlab.app.components.widgets import component
from dunlab.app.state import address

_KEY = "copy-link"


@dataclass
class _Answer:
    question: object = None
    query: str = ""


def show_copy_link() -> None:
    answer, question = state.part(_Answer), state.reported(_KEY, {}).get("question")
    if question != answer.question:
        answer.query, answer.question = address.query(), question
        if remark := long_link_remark():
            state.announce(remark)
    data = {"page": st.context.url, **vars(answer)}
    component("frame/copy_link")(key=_KEY, data=data, on_question_change=lambda: None, width=92)
