"""One run of the app: follow the address, draw the header and the page, write the address."""

import importlib

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dunlab.app import address, state, warm_up
from dunlab.app.components.widgets import action, asset, bound_to, component, icon_button, plain
from dunlab.app.echoes import echoes
from dunlab.app.linked import PAGE, PAGE_MODULES
from dunlab.core.errors import DunlabError


def run() -> None:
    # Whatever is sent before the map delays it, so after the first run the rest waits its turn.
    if is_first_run := not st.session_state.get("has_run"):
        # A Material icon would be fetched from Google.
        st.set_page_config("dunlab", asset("icon.svg"), layout="wide")
    st.html(f"<style>{asset('page.css')}</style>")
    echoes().decide(has_address_moved=address.has_moved())
    address.follow()
    header = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="header")
    if is_first_run:
        _show_header(header)
    # Always a container, so that a notice coming or going does not shift the page's elements.
    with st.container(key="notices"):
        for notice in state.session().notices:
            st.warning(plain(notice), icon=":material/link:")
        warm_up.wait_for(state.recipe())
    with st.container(key=f"page-{PAGE.value}"):
        try:
            importlib.import_module(PAGE_MODULES[PAGE.value]).show()
        except DunlabError as error:
            st.error(plain(error))
    if not is_first_run:
        _show_header(header)
    address.publish()
    st.session_state["has_run"] = True
    warm_up.start_the_rest()


def _show_header(header: DeltaGenerator) -> None:
    now = state.session()
    with header:
        st.html('<h1 class="wordmark">dun<span>lab</span></h1>', width="content")
        st.segmented_control(
            "Page",
            PAGE_MODULES,
            format_func=str.capitalize,
            required=True,
            label_visibility="collapsed",
            **bound_to(PAGE),
        )
        st.space("stretch")
        icon_button("Undo", "undo", action(state.undo), disabled=not now.past)
        icon_button("Redo", "redo", action(state.redo), disabled=not now.future)
        component("copy_link")(key="copy-link", data={"page": st.context.url}, width=92)
