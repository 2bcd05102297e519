"""The manual, for a visitor who has only a link. It opens in a tab of its own, and has no state."""

import re
import sysconfig
from functools import cache
from pathlib import Path

import streamlit as st

from dunlab.app.components.widgets import asset

PARAMETER = "manual"
READING_ORDER = [
    "walk",
    "playground",
    "keep",
    "play",
    "generators",
    "plans",
    "surfaces",
    "bodies",
    "furniture",
    "drawing",
    "pieces",
    "floors",
    "stats",
    "analysis",
    "formats",
    "ports",
    "areas",
    "art",
    "table",
    "import",
    "python",
    "plugins",
    "subset",
    "links",
    "hosting",
    "benchmarks",
    "architecture",
]
_FIRST = READING_ORDER[0]
_FOLDERS = (Path(__file__).parents[3] / "docs", Path(sysconfig.get_path("data"), "share/dunlab"))


def address_of(topic: str) -> str:
    return f"?{PARAMETER}={topic}"


@cache
def _topics() -> dict[str, str]:
    """Each page's text by name, from a checkout or else from where pip put it."""
    folder = next(folder for folder in _FOLDERS if (folder / f"{_FIRST}.md").is_file())
    return {name: (folder / f"{name}.md").read_text(encoding="utf-8") for name in READING_ORDER}


def show(topic: str) -> None:
    topics = _topics()
    st.set_page_config("dunlab’s manual", asset("icon.svg"), layout="wide")
    titles = {name: text.partition("\n")[0].lstrip("# ") for name, text in topics.items()}
    links = (f'<a href="{address_of(name)}">{title}</a>' for name, title in titles.items())
    st.sidebar.html("".join(f"<p>{link}</p>" for link in links))
    text = topics.get(topic, topics[_FIRST])
    text = re.sub(r"\]\(([\w-]+)\.md", lambda link: f"]({address_of(link[1])}", text)
    text = re.sub(r"\[([^\]]*)\]\(\.\./[^)]*\)", r"\1", text)  # These files are not served.
    # Streamlit parts the words of an anchor where their case changes, as in "l-dtk".
    st.markdown(re.sub(r"(\]\([^)]*#)ldtk", r"\1l-dtk", text), width=900)
