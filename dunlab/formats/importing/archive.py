"""The maps in a zip, such as the app's downloads. Nothing is unpacked to disk."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath, PurePosixPath

from dunlab.core.errors import DunlabError
from dunlab.formats.importing.reading import Limits, check_file_size

# Beside a map of an earlier group, a file of a later one is a note or a tileset.
_SUFFIXES = (
    (".ldtkl",),
    (".tmx", ".tmj", ".ldtk"),
    (".json", ".csv", ".tsv", ".map", ".toml"),
    (".txt",),
    (".png",),
)
_NO_MAPS = ("dunlab-tiles-", ".")  # our tilesets, and the hidden files that macOS adds


def is_zip(name: str) -> bool:
    return PurePath(name).suffix.lower() == ".zip"


def maps_in(data: bytes, limits: Limits) -> list[str]:
    """The names of the maps in a zip. A zip with none is refused."""
    check_file_size(len(data), limits.file_size)
    limits.check_elements(data.count(b"PK\1\2") * 10, 0)
    with _opened(data) as archive:
        paths = {name: PurePosixPath(name.lower()) for name in archive.namelist()}
    paths = {name: path for name, path in paths.items() if not path.name.startswith(_NO_MAPS)}
    for suffixes in _SUFFIXES:
        if names := [name for name, path in paths.items() if path.suffix in suffixes]:
            return names
    raise DunlabError(
        "The zip holds no map that dunlab reads. Of our exports, Tiled, LDtk, JSON, PNG, text, CSV "
        "and Moving AI files load back."
    )


def unzipped(data: bytes, name: str, limits: Limits) -> bytes:
    with _opened(data) as archive:
        entry = archive.getinfo(name)
        check_file_size(entry.file_size, limits.file_size)
        # Python unpacks the other methods whole, whatever size the entry claims.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise DunlabError("The zip is packed in an unusual way. Unzip it, and open the map.")
        with archive.open(entry) as file:
            return file.read(limits.file_size)


@contextmanager
def _opened(data: bytes) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield archive
    except DunlabError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError):
        raise DunlabError("The zip is damaged, or needs a password.") from None
