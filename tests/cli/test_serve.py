"""`dunlab app` brings settings for Streamlit, and the host's own come first."""

import pytest
from streamlit import config

from dunlab.cli.serve import default_flags


@pytest.fixture(autouse=True)
def host(tmp_path, monkeypatch):
    """An empty home and an empty working folder."""
    for name in ("home", "here"):
        (tmp_path / name / ".streamlit").mkdir(parents=True)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path / "here")
    return tmp_path


def defaults():
    return dict(flag.removeprefix("--").split("=") for flag in default_flags())


@pytest.mark.parametrize("folder", ["home", "here"])
def test_a_hosts_file_overrides_what_it_names_and_no_more(host, folder):
    usual = defaults()
    assert usual["server.maxUploadSize"] == "20"
    own = '[server]\nmaxUploadSize = 3\n[theme]\nprimaryColor = "teal"'
    (host / folder / ".streamlit/config.toml").write_text(own)
    assert usual.keys() - defaults().keys() == {
        "server.maxUploadSize",
        "theme.light.primaryColor",
        "theme.dark.primaryColor",
    }


def test_every_default_gives_way_to_streamlits_variable_for_it(monkeypatch):
    for name in defaults():
        assert name in defaults()
        monkeypatch.setenv(config.get_config_options()[name].env_var, "1")
        assert name not in defaults()


def test_a_broken_file_is_left_for_streamlit_to_report(host):
    usual = defaults()
    (host / "here/.streamlit/config.toml").write_text("[server")
    assert defaults() == usual
