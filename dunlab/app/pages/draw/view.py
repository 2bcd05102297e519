"""A picture above the row of views, and under it the controls of whatever is being edited."""

from collections.abc import Callable
from typing import NamedTuple

import streamlit as st

from dunlab.app.components.viewer import show_map
from dunlab.app.state import bound
from dunlab.app.state.values import SUBJECT
from dunlab.model.level import Level


def _show_plain_map(level: Level) -> None:
    show_map(level, None, key="map")


class Subject(NamedTuple):
    label: str
    show_controls: Callable[[Level], None]
    show_picture: Callable[[Level], None] = _show_plain_map


# By the name of the setting that each edits. It is offered where the generator has that setting.
SUBJECTS: dict[str, Subject] = {}


def _offered(level: Level) -> list[str]:
    return [name for name in SUBJECTS if level.recipe and name in level.recipe.params]


def _chosen(level: Level) -> str | None:
    offered = _offered(level)
    return SUBJECT.value if SUBJECT.value in offered else next(iter(offered), None)


def show_picture(level: Level) -> None:
    name = _chosen(level)
    (SUBJECTS[name].show_picture if name else _show_plain_map)(level)


def show_subjects(level: Level) -> None:
    bound(st.segmented_control, SUBJECT.name, _chosen(level), lambda name: SUBJECT.set(name or ""))(
        "What to edit",
        _offered(level),
        format_func=lambda name: SUBJECTS[name].label,
        required=True,
        label_visibility="collapsed",
    )


def show_controls(level: Level) -> None:
    if name := _chosen(level):
        SUBJECTS[name].show_controls(level)
