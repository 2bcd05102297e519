"""The rules that keep the app's state in one place."""

import ast

from tests.support.server import ROOT

APP = ROOT / "dunlab" / "app"


def users_of(name):
    """The app's modules that use a name, as an attribute or by importing it."""

    def uses(node):
        return (isinstance(node, ast.Attribute) and node.attr == name) or (
            isinstance(node, ast.alias) and node.name == name
        )

    return {
        path.relative_to(APP).as_posix()
        for path in APP.rglob("*.py")
        if any(map(uses, ast.walk(ast.parse(path.read_text(encoding="utf-8")))))
    }


def test_one_module_touches_the_session_state():
    assert users_of("session_state") == {"state/visit.py"}


def test_nothing_sleeps():
    assert users_of("sleep") == set()


def test_nothing_polls_by_streamlits_own_timer():
    """Its message repeats a click that is about to be sent."""
    assert not any("run_every=" in path.read_text(encoding="utf-8") for path in APP.rglob("*.py"))


def test_no_download_is_streamlits_own():
    """That one gives the file of the run before the click."""
    sources = (path.read_text(encoding="utf-8") for path in APP.rglob("*.py"))
    assert not any(".download_button(" in source for source in sources)


def test_one_style_sheet_serves_every_page():
    """When a page's own sheet goes, Streamlit shows the last toast again."""
    styled = [path.name for path in APP.rglob("*.py") if "<style>" in path.read_text("utf-8")]
    assert styled == ["main.py"]
