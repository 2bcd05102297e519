"""Judging settings over many seeds: tabs beside the rules and the sliders."""

import streamlit as st

from dunlab.app.components.settings.controls import show_settings
from dunlab.app.components.settings.sides import show_both_settings, show_differences
from dunlab.app.components.widgets import switcher, workbench
from dunlab.app.pages.survey import hunt_tab, paired_tab, survey_tab, sweep_tab, tune_tab
from dunlab.app.pages.survey.rule_editor import show_rules
from dunlab.app.state.survey_values import TAB, TABS

_SHOW = {
    "survey": survey_tab.show,
    "hunt": hunt_tab.show,
    "paired": paired_tab.show,
    "sweep": sweep_tab.show,
    "tune": tune_tab.show,
    "floors": survey_tab.show_floors,
}


def show() -> None:
    stage, panel, _ = workbench()
    with panel:
        show_rules()
        if TAB.value == "paired":
            show_both_settings()
        else:
            show_settings()
    with stage:
        # `st.tabs` would not do: each run sets its tab again, and so undoes a click made meanwhile.
        switcher("Tool", "survey-tool", TAB.value, TAB.set, TABS)
        with st.container(key="survey-tab"):
            if TAB.value == "paired":
                show_differences()
            _SHOW[TAB.value]()
