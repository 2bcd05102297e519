"""The peer of the app's benchmarks: one slider and one line of text, with default settings."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.support.server import Server, serve, streamlit_command

SLIDER = "Amount"
RESULT = '[data-testid="stText"]'
_SCRIPT = f'import streamlit as st\nst.text(st.slider("{SLIDER}", 0.0, 1.0, 0.5))\n'


@contextmanager
def empty_app() -> Iterator[Server]:
    # In a folder of its own, where Streamlit finds none of our settings.
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "empty.py")
        script.write_text(_SCRIPT)
        with serve(streamlit_command(script), cwd=folder) as server:
            yield server
