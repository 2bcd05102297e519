"""Follows the files given to `dunlab app --plugin`, so that saving one redraws the page."""

import streamlit as st

from dunlab.app import state
from dunlab.app.components.widgets import plain
from dunlab.plugins.loading import PluginFile, reload_changed


def show_faults(files: tuple[PluginFile, ...]) -> None:
    for file in files:
        if file.error:
            still = "Until that is mended, you see the last version that worked."
            st.error(f"{plain(file.error)}\n\n{still}", icon=":material/code_off:")


def watch(drawn_from: tuple[PluginFile, ...]) -> None:
    def look(_is_poll: bool) -> bool:
        if reload_changed() != drawn_from:
            st.rerun()
        return True

    state.polled("plugins", look)
