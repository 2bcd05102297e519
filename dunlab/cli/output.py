"""Results go to standard output or to `--output`. Progress and warnings go to standard error."""

import sys
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from dunlab.core.errors import DunlabError
from dunlab.core.files import check_writable, write_file

_FORMAT_OF_SUFFIX = {".csv": "csv", ".json": "json", ".toml": "recipe"}


def output_flag(help: str) -> Parameter:
    return Parameter(name=("--output", "-o"), help=help, allow_leading_hyphen=True)


OutputFlag = Annotated[
    str | None, output_flag("A file for the result. Without it, or with `-`, that is printed.")
]


def path_of(output: str | None) -> Path | None:
    """None for standard output."""
    if output is None or output == "-":
        return None
    if not output or output.startswith("-"):
        raise DunlabError("--output needs a name after it, or - for standard output.")
    return Path(output).expanduser()


@dataclass(frozen=True)
class Output:
    """Where one result goes. It is made before the work, which may take minutes."""

    path: Path | None
    format: str

    @classmethod
    def of(cls, output: str | None, format: str | None, formats: Collection[str]) -> "Output":
        """Without a `format`, the file's name decides."""
        path = path_of(output)
        if path:
            check_writable(path)
        named = _FORMAT_OF_SUFFIX.get(path.suffix.lower(), "") if path else ""
        return cls(path, format or (named if named in formats else "text"))

    def write(self, result: str | bytes) -> None:
        data = result.encode() if isinstance(result, str) else result
        if self.path:
            write_file(self.path, data)
        else:
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()


def tell(message: str) -> None:
    print(message, file=sys.stderr)
