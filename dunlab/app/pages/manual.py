"""The manual, for a visitor who has only a link. It opens in a tab of its own, and has no state."""

import re
import sysconfig
from functools import cache
from pathlib import Path

import streamlit as st

from dunlab.app.components.widgets import asset

PARAMETER = "manual"
_FIRST = "walk"
_FOLDERS = (Path(__file__).parents[3] / "docs", Path(sysconfig.get_path("data"), "share/dunlab"))


def address_of(topic: str) -> str:
    return f"?{PARAMETER}={topic}"


@cache
def _topics() -> dict[str, str]:
    """Each page's text by name, from a checkout or else from where pip put it."""
    folder = next(folder for folder in _FOLDERS if (folder / f"{_FIRST}.md").is_file())
    pages = sorted(folder.glob("*.md"), key=lambda page: (page.stem != _FIRST, page.stem))
    return {page.stem: page.read_text(encoding="utf-8") for page in pages}


def show(topic: str) -> None:
    topics = _topics()
    st.set_page_config("dunlab’s manual", asset("icon.svg"), layout="wide")
    titles = {name: text.partition("\n")[0].lstrip("# ") for name, text in topics.items()}
    links = (f'<a href="{address_of(name)}">{title}</a>' for name, title in titles.items())
    st.sidebar.html("".join(f"<p>{link}</p>" for link in links))
    text = topics.get(topic, topics[_FIRST])
    text = re.sub(r"\]\(([\w-]+)\.md", lambda link: f"]({address_of(link[1])}", text)
    st.markdown(re.sub(r"\[([^\]]*)\]\(\.\./[^)]*\)", r"\1", text), width=900)  # Not served.
