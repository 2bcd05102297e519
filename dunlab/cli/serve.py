"""`dunlab app`."""

from importlib.resources import files
from typing import Annotated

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
    cli.main(["run", str(script), *flags], standalone_mode=False)
