"""One run of the app: take in what the visitor did, draw the header and the page, answer."""

import importlib
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import dunlab.plugins.installed  # noqa: F401
from dunlab.app import other_seeds, state
from dunlab.app.budget import views
from dunlab.app.components.files.downloads import send_downloads
from dunlab.app.components.frame import welcome
from dunlab.app.components.frame.copy_link import show_copy_link
from dunlab.app.components.widgets import asset, errors_shown, icon_button, plain, switcher
from dunlab.app.pages import manual
from dunlab.app.state import action
from dunlab.app.state.values import PAGE, PAGES
from dunlab.plugins.loading import PluginFile, reload_changed

# Each has a `show()`, and is imported when it is first shown.
_PAGE_MODULES = {
    "playground": "dunlab.app.pages.playground",
    "compare": "dunlab.app.pages.compare",
    "survey": "dunlab.app.pages.survey.page",
    "import": "dunlab.app.pages.import_page",
}
# Streamlit keeps style sheets and toasts in one list. If a page's own sheet left that list, the
# toast after it would move up and be shown again, so every page gets all the sheets as one.
_STYLE_SHEETS = ("page.css", "pages/draw/page.css", "pages/survey/page.css")


def run() -> None:
    if topic := st.query_params.get(manual.PARAMETER):
        manual.show(topic)
        return
    with other_seeds.held_back():
        _show_app()


def _show_app() -> None:
    # Whatever is sent before the map delays it, so only the first run sends the header first.
    if is_first_run := not state.session().receipts_sent:
        # A Material icon would be fetched from Google.
        st.set_page_config("dunlab", asset("icon.svg"), layout="wide")
    st.html(f"<style>{''.join(map(asset, _STYLE_SHEETS))}</style>")
    plugins = reload_changed()
    state.begin_run()
    header = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="header")
    if is_first_run:
        _show_header(header)
    # Always a container, so that a notice coming or going does not shift the page's elements.
    with st.container(key="notices"):
        for notice in state.session().notices:
            st.warning(plain(notice), icon=":material/link:")
        for error in filter(None, (file.error for file in plugins)):
            still = "Until that is mended, you see the last version that worked."
            st.error(f"{plain(error)}\n\n{still}", icon=":material/code_off:")
    with views.one_run():
        with st.container(key=f"page-{PAGE.value}"), errors_shown():
            importlib.import_module(_PAGE_MODULES[PAGE.value]).show()
        if not is_first_run:
            _show_header(header)
        with st.container(key="downloads"):
            send_downloads()
    state.announce_hidden_drafts()
    with st.container(key="unseen"):
        while announcements := state.session().announcements:
            st.toast(plain(announcements[0]))
            announcements.pop(0)
        if plugins:
            state.polled("plugins", partial(_watch_plugins, plugins))
        state.end_run()


def _watch_plugins(drawn_from: tuple[PluginFile, ...], _is_poll: bool) -> bool:
    """Draw the page again when a file given to `dunlab app --plugin` is saved."""
    if reload_changed() != drawn_from:
        st.rerun()
    return True


def _show_header(header: DeltaGenerator) -> None:
    now = state.session()
    with header:
        st.html('<h1 class="wordmark">dun<span>lab</span></h1>', width="content")
        switcher("Page", PAGE.name, PAGE.value, PAGE.set, {page: page.title() for page in PAGES})
        welcome.show_sentence()
        welcome.show_help()
        icon_button("Undo", "undo", action(state.undo), disabled=not now.past)
        icon_button("Redo", "redo", action(state.redo), disabled=not now.future)
        show_copy_link()
