"""The commands, and which one the arguments ask for."""

import argparse
from collections.abc import Callable, Sequence
from functools import partial

from cyclopts import App, CycloptsError, Parameter

import dunlab.plugins.installed  # noqa: F401
from dunlab.core.errors import DunlabError
from dunlab.plugins.loading import load_file

# Named by import path, so that a command loads only what it uses.
_COMMANDS = {
    "app": ("serve:app", "Start the playground in a browser."),
    "generate": ("generate:generate", "Make a level, and print or export it."),
    "open": ("generate:open_link", "Print or export the level in a link."),
    "measure": ("measure:measure", "Print the stats of a map file."),
    "survey": ("analyse:survey", "Measure a setting over many seeds, and hold it to rules."),
    "hunt": ("analyse:hunt", "Find seeds that meet the rules."),
    "paired": ("analyse:paired", "See which seeds a change of settings fixes and breaks."),
    "sweep": ("analyse:sweep", "See how a setting moves a stat or the pass rate."),
    "tune": ("analyse:tune", "Search for settings that meet the rules."),
}


def chosen_command(arguments: Sequence[str] | None) -> Callable[[], int | None]:
    """The command with its arguments. Calling it gives an exit status, or None for 0."""
    app = App(
        "dunlab",
        "Tune dungeon generators, check them over thousands of seeds, and export the levels.",
        help_epilogue="Every command takes `--plugin FILE`, with your own generators and stats.",
        default_parameter=Parameter(negative_iterable=()),
    )
    for order, (name, (path, summary)) in enumerate(_COMMANDS.items()):
        app.command(f"dunlab.cli.{path}", name=name, help=summary, sort_key=order)
    try:
        others = _with_plugins_loaded(arguments)
        command, given, _ = app.parse_args(others, print_error=False, exit_on_error=False)
    except (CycloptsError, argparse.ArgumentError) as error:
        raise DunlabError(str(error)) from None
    return partial(command, *given.args, **given.kwargs)


def _with_plugins_loaded(arguments: Sequence[str] | None) -> list[str]:
    """The other arguments. Plug-ins come first, as they decide which flags there are."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("--plugin", action="append", default=[])
    found, others = parser.parse_known_args(arguments)
    for file in found.plugin:
        load_file(file)
    return others
