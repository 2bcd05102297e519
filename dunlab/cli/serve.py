"""`dunlab app`."""

import os
import re
import tomllib
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter, validators


def app(
    *,
    port: Annotated[int | None, Parameter(validator=validators.Number(gte=1, lte=65535))] = None,
    address: str = "localhost",
    browser: bool = True,
) -> None:
    """Start the playground in a browser.

    Parameters
    ----------
    port
        By default, the first free port from 8501.
    address
        Where to listen. 0.0.0.0 lets other machines in.
    browser
        Open a browser tab.
    """
    from streamlit.web import cli

    script = files("dunlab.app") / "site" / "playground.py"
    flags = [f"--server.address={address}"]
    flags += [f"--server.port={port}"] if port else []
    flags += [] if browser else ["--server.headless=true"]
    cli.main(["run", str(script), *default_flags(), *flags], standalone_mode=False)


def default_flags() -> list[str]:
    """dunlab's Streamlit settings, but for those that the host has set.

    In a `.streamlit` folder beside the script, they would override the host's own files.
    """
    from streamlit import config

    own = set()
    for path in map(Path, config.get_config_files("config.toml")):
        with suppress(OSError, ValueError):  # Streamlit will report a file that it cannot read.
            own |= set(_options(tomllib.loads(path.read_text("utf-8"))))

    def is_set(name: str) -> bool:
        variable = "STREAMLIT_" + re.sub(r"\.|(?<=[a-z])(?=[A-Z])", "_", name).upper()
        return name in own or bool(os.environ.get(variable))

    ours = _options(tomllib.loads((files("dunlab.app") / "site/config.toml").read_text("utf-8")))
    return [
        f"--{name}={value}"
        for name, value in ours.items()
        # Our colour for one theme would beat the host's for both.
        if not is_set(name) and not is_set(re.sub(r"\.(light|dark)\.", ".", name))
    ]


def _options(table: dict[str, Any], section: str = "") -> dict[str, object]:
    """By their full names, such as `theme.dark.textColor`."""
    found: dict[str, object] = {}
    for name, value in table.items():
        inner = isinstance(value, dict)
        found |= _options(value, f"{section}{name}.") if inner else {section + name: value}
    return found
