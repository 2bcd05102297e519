"""The one place that writes files. A failed write leaves the old file as it was."""

import os
import shutil
import uuid
from contextlib import suppress
from pathlib import Path

from dunlab.core.errors import DunlabError


def check_writable(path: Path) -> None:
    """Refuse a path before any long work is done for it. Missing folders are no fault."""
    nearest = next(place for place in (path, *path.absolute().parents) if place.exists())
    if nearest.is_dir() == (nearest == path):
        cause = "it is a folder" if nearest == path else f"{nearest} is not a folder"
    elif not os.access(nearest, os.W_OK):
        cause = f"{'it' if nearest == path else nearest} is read-only"
    else:
        return
    raise DunlabError(f"Cannot write {path}: {cause}.")


def write_file(path: Path, data: bytes) -> None:
    check_writable(path)
    try:
        if path.exists() and not path.is_file():  # A device or a pipe must not be replaced.
            path.write_bytes(data)
        else:
            _replace(path.resolve(), data)
    except OSError as error:
        raise DunlabError(f"Cannot write {path}: {error.strerror}.") from None


def _replace(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    beside = path.with_name(f".dunlab-{uuid.uuid4().hex}")
    try:
        beside.write_bytes(data)
        with suppress(FileNotFoundError):
            shutil.copymode(path, beside)
        beside.replace(path)
    finally:
        beside.unlink(missing_ok=True)
