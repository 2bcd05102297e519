"""What goes wrong in a plug-in becomes one message, with the file and the line."""

import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from dunlab.core.errors import DunlabError


class PluginError(DunlabError):
    """Its message begins with the file and the line."""


def located(error: BaseException, file: str) -> DunlabError:
    """The line is the last that the error passed in that file, or in a module beside it."""
    places = [(each.filename, each.lineno) for each in traceback.extract_tb(error.__traceback__)]
    said = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        places, said = [*places, (error.filename, error.lineno)], error.msg
    if not isinstance(error, DunlabError):
        said = f"{type(error).__name__}: {said}" if said else type(error).__name__
    near = [place for place in places if Path(place[0]).parent == Path(file).parent]
    return fault(*(near[-1] if near else (file, None)), said)


def fault(file: str, line: int | None, said: str) -> DunlabError:
    return PluginError(f"{Path(file).name}{f', line {line}' if line else ''}: {said}")


def called(function: Callable[..., Any], file: str, *arguments: object) -> Any:
    try:
        return function(*arguments)
    except PluginError:
        raise
    except (Exception, SystemExit) as error:
        raise located(error, file) from error


def first_line(function: object) -> int | None:
    code = getattr(function, "__code__", None)
    return code.co_firstlineno if code else None
