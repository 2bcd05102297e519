"""For someone who has just opened a link: one sentence, and a short help."""

import streamlit as st

from dunlab.app.pages.manual import address_of

SENTENCE = "Tune a dungeon generator: pick a map, move a slider, share the link."
_HELP = f"""
**Settings and a seed make a level**, the same one every time.

1. **Pick** a kind of map by its picture, and move the sliders.
2. **Roll** other seeds. The table under the map says whether this one is typical.
3. **Compare** shows seeds side by side. **Survey** tests your rules on thousands.
4. **Export** the map or its code, or **copy the link**: it holds everything.

Scroll over the map to zoom, and point at a tile to read it. Undo takes back any change.
**Replay** shows the level being made, **Play** lets you walk it, and **Draw** adds rooms and
monsters of your own.

The manual starts with [a ten-minute walk]({address_of("walk")}), and explains
[every setting and stat]({address_of("generators")}).
"""


def show_sentence() -> None:
    st.html(f'<p class="sentence">{SENTENCE}</p>', width="stretch")


def show_help() -> None:
    st.popover("How it works", icon=":material/help:", key="icon-help").markdown(_HELP, width=400)
