"""A box for uploads that hands each file over once, and is then empty again."""

from collections.abc import Callable
from dataclasses import dataclass, field

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from dunlab.app import state
from dunlab.app.components.widgets import plain
from dunlab.core.errors import DunlabError, quoted


@dataclass
class _Uploaders:
    count: int = 0  # It is part of each widget's key, since only a new key empties the widget.
    refusals: dict[str, str] = field(default_factory=dict)  # not yet shown


def show_uploader(label: str, key: str, take: Callable[[str, bytes], None], *suffixes: str) -> None:
    """`take` gets a file's name and its bytes, and may raise `DunlabError` to refuse them."""
    uploaders = state.part(_Uploaders)
    widget = f"{key}-{uploaders.count}"

    def hand_over() -> None:
        if (upload := state.reported(widget)) and (context := get_script_run_ctx()):
            uploaders.count += 1
            # Streamlit would keep its own copy until the visit ends.
            context.uploaded_file_mgr.remove_session_files(context.session_id)
            try:
                take(upload.name, upload.getvalue())
            except DunlabError as error:
                uploaders.refusals[key] = f"{quoted(upload.name)} was not read. {error}"

    if refusal := uploaders.refusals.pop(key, ""):
        st.error(plain(refusal))
    st.file_uploader(label, suffixes or None, key=widget, on_change=state.action(hand_over))
