"""Judging settings over many seeds: five tabs beside the rules and the sliders."""

import streamlit as st

from dunlab.app.components.controls import show_settings
from dunlab.app.components.widgets import asset, workbench
from dunlab.app.pages.compare import show_both_settings, show_differences
from dunlab.app.pages.survey import hunt_tab, paired_tab, survey_tab, sweep_tab, tune_tab
from dunlab.app.pages.survey.rule_editor import show_rules
from dunlab.app.state import bound
from dunlab.app.state.survey_values import TAB, TABS

_SHOW = {
    "survey": survey_tab.show,
    "hunt": hunt_tab.show,
    "paired": paired_tab.show,
    "sweep": sweep_tab.show,
    "tune": tune_tab.show,
}


def show() -> None:
    st.html(f"<style>{asset('pages/survey/page.css')}</style>")
    stage, panel, _ = workbench()
    with panel:
        show_rules()
        if TAB.value == "paired":
            show_both_settings()
        else:
            show_settings()
    names = {label: name for name, label in TABS.items()}
    draw = bound(stage.tabs, TAB.name, TABS[TAB.value], lambda label: TAB.set(names[label]))
    tabs = dict(zip(TABS, draw(list(names), on_change="rerun"), strict=True))
    with tabs[TAB.value], st.container(key="survey-tab"):
        if TAB.value == "paired":
            show_differences()
        _SHOW[TAB.value]()
