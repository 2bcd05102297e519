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
    is_due: bool = False
    query: str | None = None  # None if there is no link to give
    heard: tuple[str, int] = ("", 0)  # the events that had come when it was written


def show_copy_link() -> None:
    state.listen("copy link", _ask, keeps_notices=True)
    component("frame/copy_link")(key=_KEY, data=vars(_answer()), width=92)


def is_copied() -> bool:
    """Whether the last link that was copied is the link to what is on screen."""
    return (copied := _answer().query) is not None and copied == address.query()


def _ask(_: object) -> None:
    state.part(_Answer).is_due = True


def _answer() -> _Answer:
    answer = state.part(_Answer)
    if answer.is_due:
        answer.query, answer.heard, answer.is_due = _query(), state.heard(), False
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
