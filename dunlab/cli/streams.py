"""Standard output and error that a script can rely on, whatever they lead to."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO

from dunlab.core.errors import DunlabError


class _Outlet(io.RawIOBase):
    """Once its reader has left, as `head` does, it drops the rest, so that the work can end."""

    def __init__(self, stream: TextIO, name: str | None) -> None:
        """`name` is what an error calls the stream. Without one, a failed write is ignored."""
        self._stream, self._name, self.is_read = stream, name, True
        self._is_terminal = stream.isatty()

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._is_terminal

    def fileno(self) -> int:
        return self._stream.fileno()

    def write(self, data: Any) -> int:
        try:
            written = self._stream.buffer.write(data)  # Unbuffered, it may take only a part.
            self._stream.buffer.flush()
        except OSError as error:
            self.is_read = False
            # The stream is pointed at nothing, or Python's last flush would fail again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())
            if self._name and not isinstance(error, BrokenPipeError):
                raise DunlabError(f"Cannot write {self._name}: {error.strerror}.") from None
            return len(data)
        return written


def has_reader() -> bool:
    return bool(sys.stdout.buffer.raw.is_read)  # type: ignore[union-attr]


@contextmanager
def sturdy_streams() -> Iterator[None]:
    """Replace standard output and error with outlets that write UTF-8, as our files do."""
    out, err = (
        io.TextIOWrapper(io.BufferedWriter(outlet), "utf-8", "backslashreplace", None, True)
        for outlet in (_Outlet(sys.stdout, "the output"), _Outlet(sys.stderr, None))
    )
    with redirect_stdout(out), redirect_stderr(err):
        yield
