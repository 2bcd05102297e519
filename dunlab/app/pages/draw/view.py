"""A picture above the row of views, and under it the controls of whatever is being edited."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import streamlit as st

from dunlab.app.components.maps.viewer import show_map
from dunlab.app.components.settings import floors
from dunlab.app.components.settings.own_content import show_long_link
from dunlab.app.components.widgets import fold, show_refusal
from dunlab.app.pages.draw import editor, edits, plan_editor
from dunlab.app.pages.draw.pieces_table import show_pieces_table
from dunlab.app.pages.draw.retouching import drawing_of
from dunlab.app.pages.draw.vault_controls import show_vault_controls
from dunlab.app.state import action, bound
from dunlab.app.state.values import SUBJECT
from dunlab.model.level import Level

_TEXT_HELP = (
    "`#` is rock, `.` is floor, and the generator decides `?`. Point at a piece above to see its "
    "character. Rows and columns count from 0."
)
_VAULTS_HELP = "Blank lines part vaults. Each may have a heading, as in `[Shrine] required`. "


def _show_plain_map(level: Level) -> None:
    show_map(level, None, key="map")


def _show_text(name: str) -> None:
    """A drawing, typed or pasted. Text that is refused stays in its box, to be mended."""
    key, text = f"text-of-{name}", edits.text_of(name)
    if (folded := fold("Type or paste it as text", f"text-{name}", ":material/notes:")).open:
        with folded:
            bound(st.text_area, key, text, partial(edits.change, name))(
                f"The {name} as text", height=260, label_visibility="collapsed"
            )
            show_refusal(key)
            st.caption(_VAULTS_HELP * (name == "vaults") + _TEXT_HELP)


def _show_vaults(level: Level) -> None:
    show_vault_controls(level)
    _show_text("vaults")


class Subject(NamedTuple):
    label: str
    show_controls: Callable[[Level], None]
    show_picture: Callable[[Level], None] = _show_plain_map


# By the name of the setting that each edits. It is offered where the generator has that setting.
SUBJECTS = {
    "plan": Subject("Plan", plan_editor.show_plan, plan_editor.show_named_map),
    "example": Subject("Example", lambda _: _show_text("example"), editor.edit_example),
    "drawing": Subject("On the map", lambda _: _show_text("drawing"), editor.edit_map),
    "vaults": Subject("Vaults", _show_vaults, editor.edit_vault),
    "pieces": Subject("Pieces", show_pieces_table),
}


def _offered(level: Level) -> list[str]:
    params = level.recipe.params if level.recipe else {}
    return [name for name in SUBJECTS if name in params and params[name].text]


def _chosen(level: Level) -> str:
    offered = _offered(level)
    return SUBJECT.value if SUBJECT.value in offered else offered[0]


def show_picture(level: Level) -> None:
    SUBJECTS[_chosen(level)].show_picture(level)


def show_subjects(level: Level) -> None:
    bound(st.segmented_control, SUBJECT.name, _chosen(level), SUBJECT.set)(
        "What to edit",
        _offered(level),
        format_func=lambda name: SUBJECTS[name].label,
        required=True,
        label_visibility="collapsed",
    )


def show_controls(level: Level) -> None:
    subject = _chosen(level)
    with st.container(key="notices-floors"):
        if level.storey and subject == "drawing":
            floors.show_drawings_floors(level.storey)
        elif level.storey:
            st.caption("Every floor shares what you change here, unless it is given to some only.")
            floors.fold_belongings()
    SUBJECTS[subject].show_controls(level)
    with st.container(key="notices-long-link"):
        show_long_link()


def offer_as_content(level: Level) -> None:
    """Offer to make an imported map an example or a vault. Either button leads to the editor."""
    with st.container(horizontal=True, gap="xsmall"):
        for label, use, about in (
            ("Use as example", edits.use_as_example, "Make maps with more of the same."),
            ("Make a vault", edits.make_vault, "A room that the seed places on your maps."),
        ):
            on_click = action(lambda use=use: use(drawing_of(level)))
            st.button(label, help=about, icon=":material/draw:", on_click=on_click)
