"""The Copy link button. It asks the server, as the address bar lacks what has just been typed."""

from dataclasses import dataclass

from dunlab.app import state
from dunlab.app.components.settings.own_content import long_link_remark
from dunlab.app.components.widgets import component
from dunlab.app.state import address
from dunlab.core.errors import DunlabError

_KEY = "copy-link"


@dataclass
class _Answer:
    question: object = None
    query: str | None = None  # None if there is no link to give


def show_copy_link() -> None:
    component("frame/copy_link")(
        key=_KEY, data=vars(_answer()), on_question_change=lambda: None, width=92
    )


def is_copied() -> bool:
    """Whether the last link that was copied is the link to what is on screen."""
    return (copied := _answer().query) is not None and copied == address.query()


def _answer() -> _Answer:
    answer, question = state.part(_Answer), state.reported(_KEY, {}).get("question")
    if question != answer.question:
        answer.query, answer.question = _query(), question
    return answer


def _query() -> str | None:
    try:
        state.check_nothing_refused()
    except DunlabError as error:
        state.announce(f"The link was not copied. {error}")
        return None
    if remark := long_link_remark():
        state.announce(remark)
    return address.query()
