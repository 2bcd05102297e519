"""A plan as text, beside a picture of its graph."""

import html
from functools import partial

import streamlit as st

from dunlab.app.components.maps.viewer import show_map
from dunlab.app.components.widgets import plain
from dunlab.app.pages.draw import edits
from dunlab.app.state import action, bound, refusal
from dunlab.generators.plan.carving import plan_text
from dunlab.generators.plan.graph import LOCK_LETTERS, ONE_WAY, OPEN, SECRET, Plan, read_plan
from dunlab.generators.plan.play import playthrough_of
from dunlab.generators.plan.settings import PlanSettings
from dunlab.model.level import Level
from dunlab.render.tileset import LOCK_COLOURS

_HELP = (
    "`Hub - Cell` is an open link, `-secret-` is hidden, `->` is one way, and `-A-` to `-E-` have "
    "locks 1 to 5. After `Cell:` come `start`, `exit`, `key A`, `small` or `large`. A room takes "
    "the vault of its name."
)
_STYLE = (
    "graph [bgcolor=transparent rankdir=LR ranksep=0.12 nodesep=0.12] "
    'node [shape=box style="filled,rounded" fillcolor="#d8d5e4" color="#8a869c" fontcolor=black '
    "fontname=Arial fontsize=13 height=0.3 width=0.3 margin=0.03] "
    'edge [color="#8a869c" fontcolor="#8a869c" fontname=Arial fontsize=13 penwidth=1.5 dir=none]'
)
_HEIGHT = 230


def show_named_map(level: Level) -> None:
    show_map(level, "areas", key="map")


def show_plan(level: Level) -> None:
    assert level.recipe
    assert isinstance(level.recipe.settings, PlanSettings)
    text = plan_text(level.recipe.settings, level.draft.seed)
    is_typed = bool(edits.text_of("plan"))
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        if is_typed:
            about = "Put this plan away. Undo brings it back."
            st.button(
                "Let the seed write one", help=about, on_click=action(edits.change, "plan", "")
            )
        else:
            about = "The seed wrote this plan. Keep it, so that other seeds only lay it out anew."
            keep = action(edits.change, "plan", text)
            st.button("Edit this plan", help=about, type="primary", on_click=keep)
        st.caption(_HELP, wrap=True)
    writing, picture = st.container(key="plan-editor").columns(2)
    # The seed's plan changes with the seed, which would wipe out any text being typed over it.
    bound(writing.text_area, "plan-text", text, partial(edits.change, "plan"))(
        "The plan", height=_HEIGHT, label_visibility="collapsed", disabled=not is_typed
    )
    # Under the text, the message would be off the screen.
    if message := refusal("plan-text"):
        picture.error(plain(message))
    else:
        picture.graphviz_chart(_graph_of(read_plan(text)), width="stretch", height=_HEIGHT)


def _graph_of(plan: Plan) -> str:
    """The plan in Graphviz's language, with the rooms from left to right as they are met."""
    played = playthrough_of(plan)
    lines, ends = [_STYLE], {"start": plan.start, "exit": played.exit}
    for index, room in enumerate(plan.rooms):
        keys = [lock for lock in range(len(LOCK_LETTERS)) if room.keys >> lock + 1 & 1]
        notes = [end for end, place in ends.items() if place == index]
        notes += [f"key {LOCK_LETTERS[lock]}" for lock in keys]
        # Graphviz reads HTML's entities in a label, and takes a backslash for the start of a code.
        label = html.escape(room.name).replace("\\", "\\\\")
        label += f"\\n({', '.join(notes)})" if notes else ""
        fill = f' fillcolor="{LOCK_COLOURS[keys[0]]}"' if keys else ""
        lines.append(f'{index} [label="{label}"{fill}]')
    for index, (one, other, kind, _) in enumerate(plan.links):
        first, last = sorted((one, other), key=played.order.index)
        arrow = "dir=forward" if first == one else "dir=back"
        look = {OPEN: "", SECRET: "style=dashed", ONE_WAY: arrow}.get(kind)
        if look is None:
            colours = f'color="#8a869c:{LOCK_COLOURS[kind - 1]}:#8a869c"'
            look = f"label=<<b>{LOCK_LETTERS[kind - 1]}</b>> {colours}"
        lines.append(f"{first} -> {last} [{look} minlen={int(index in played.ways_in)}]")
    return "digraph {" + "\n".join(lines) + "}"
