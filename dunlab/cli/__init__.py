"""The command line. Exit status: 0; 1 for a missed `--min-pass`; 2 for bad input."""

import argparse
import os
import sys
from collections.abc import Sequence

from cyclopts import App, CycloptsError, Parameter

from dunlab.cli.console import tell
from dunlab.core.errors import DunlabError
from dunlab.plugins.loading import load_file

_BAD_INPUT, _INTERRUPTED = 2, 130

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


def main(arguments: Sequence[str] | None = None) -> int:
    """A command returns its exit status, or None for 0."""
    app = App(
        "dunlab",
        "Tune dungeon generators, check them over thousands of seeds, and export the levels.",
        help_epilogue="Every command takes `--plugin FILE`, with your own generators and stats.",
        default_parameter=Parameter(negative_iterable=()),
        result_action="return_int_as_exit_code_else_zero",
        suppress_keyboard_interrupt=False,
    )
    for order, (name, (path, summary)) in enumerate(_COMMANDS.items()):
        app.command(f"dunlab.cli.{path}", name=name, help=summary, sort_key=order)
    try:
        status: int = app(_with_plugins_loaded(arguments), print_error=False, exit_on_error=False)
        sys.stdout.flush()
    except (DunlabError, CycloptsError, argparse.ArgumentError) as error:
        tell(f"dunlab: {error}")
        return _BAD_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:  # As with `| head`. Python would complain again at its last flush.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        tell(
            f"dunlab: {error.filename}: {error.strerror}." if error.filename else f"dunlab: {error}"
        )
        return _BAD_INPUT
    return status


def _with_plugins_loaded(arguments: Sequence[str] | None) -> list[str]:
    """The other arguments. Plug-ins come first, as they decide which flags there are."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("--plugin", action="append", default=[])
    found, others = parser.parse_known_args(arguments)
    for file in found.plugin:
        load_file(file)
    return others
