"""The words in the header: one sentence for someone who has just arrived, and a short help."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import streamlit as st

from dunlab.app.components.frame.copy_link import is_copied
from dunlab.app.components.frame.keeping import offer_page
from dunlab.app.pages.manual import address_of
from dunlab.app.state import kept, recipe

SENTENCE = "Tune a dungeon generator: pick a map, move a slider, keep what you like."
_HELP = f"""
**Settings and a seed make a level**, the same one every time.

1. **Pick** a kind of map by its picture. Move the sliders, roll seeds, or try **Variations**.
2. **Keep** what you like with the star. It stays in this browser.
3. **Compare** shows what you keep, or several seeds. **Survey** tests your rules on thousands.
4. **Send** your looks as a page or a link, or **Export** a map or its code.

Scroll over the map to zoom, and point at a tile to read it. Undo takes back any change.
**Replay** shows the level being made, **Play** lets you walk it, and **Draw** adds rooms and
monsters of your own.

The manual starts with [a ten-minute walk]({address_of("walk")}), and explains
[the generators]({address_of("generators")}) and [the stats]({address_of("stats")}).
"""


def show_sentence() -> None:
    """Once a link has been copied that others cannot open, this says so instead."""
    reach = private_reach(st.context.url or "")
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="sentence"):
        if reach and is_copied():
            st.html(f'<p class="sentence private"><b>This link opens only {reach}.</b></p>')
            shown = kept.on_screen() or [kept.in_playground().named(kept.name_of(recipe()))]
            offer_page(shown, "link-page")
        else:
            st.html(f'<p class="sentence">{SENTENCE}</p>')


def private_reach(url: str) -> str:
    """From where that address can be opened. Empty if it seems to be public."""
    host = urlsplit(url).hostname or ""
    try:
        address = ip_address(host)
        is_here, is_near = address.is_loopback or address.is_unspecified, not address.is_global
    except ValueError:
        is_here = f".{host}".endswith(".localhost")
        is_near = host.endswith((".local", ".lan", ".internal")) or (bool(host) and "." not in host)
    return "on this computer" if is_here else "on your own network" if is_near else ""


def show_help() -> None:
    st.popover("How it works", icon=":material/help:", key="icon-help").markdown(_HELP, width=400)
