"""Download buttons that give the file of what the visitor has just typed.

Streamlit's own button fetches the last run's file, while the text that the same click commits is
still on its way. These buttons ask the server, and the run that has the text sends the file.
"""

import json
import mimetypes
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from dunlab.app import state
from dunlab.app.budget import views
from dunlab.app.components.widgets import component
from dunlab.app.state.visit import Work
from dunlab.core.errors import DunlabError


@dataclass(frozen=True)
class _File:
    name: str
    build: Callable[[], bytes]
    made_from: Work
    precedes_click: bool = False  # If so, it lacks any text that the click committed.


@dataclass
class _Downloads:
    asked: dict[str, tuple[Work, _File]] = field(default_factory=dict)  # with the work at the click
    sent: list[tuple[int, bytes]] = field(default_factory=list)  # with the receipt after each


def download_button(
    label: str, key: str, file_name: str, build: Callable[[], bytes], **options: Any
) -> None:
    """`build` is called after a click, and may raise `DunlabError`.

    It leaves any long work to `views.made`, and is then called again in each run until that ends.
    """
    asked, file = state.part(_Downloads).asked, _File(file_name, build, state.work())
    if key in asked and asked[key][0] == file.made_from and asked[key][1].precedes_click:
        asked[key] = file.made_from, file
    shown = replace(file, precedes_click=True)
    ask = state.action(lambda: asked.update({key: (state.work(), shown)}))
    st.button(label, key, on_click=ask, **{"icon": ":material/download:", **options})


def send_downloads() -> None:
    """Call after the page. A file is sent with each run until the browser has had one whole."""
    downloads, now = state.part(_Downloads), state.session()
    downloads.sent = [each for each in downloads.sent if each[0] > now.receipt_seen]
    for key, (wanted, file) in list(downloads.asked.items()):
        try:
            state.check_nothing_refused()
            if file.made_from != wanted:
                raise DunlabError("The page moved on before it had shown what you typed.")
            with views.clicked_for():
                content = file.build()
            downloads.sent.append((now.receipts_sent + 1, _parcel(file.name, content)))
        except views.NotReadyError as waiting:
            if not waiting.is_stopped:
                waiting.show()
                continue
        except DunlabError as error:
            state.announce(f"The file was not made. {error}")
        del downloads.asked[key]
    for place, (_, parcel) in enumerate(downloads.sent):
        component("files/downloads")(key=f"download-{place}", data=parcel)


def _parcel(file_name: str, content: bytes) -> bytes:
    """A line of JSON, then the file."""
    most = st.get_option("server.maxMessageSize")
    if len(content) > most * 1_000_000 - 10_000:
        raise DunlabError(f"It is over the {most} MB that this server sends. Export fewer maps.")
    kind = mimetypes.guess_type(file_name)[0] or "application/octet-stream"
    label = {"id": secrets.token_hex(8), "name": file_name, "type": kind}
    return json.dumps(label).encode() + b"\n" + content
