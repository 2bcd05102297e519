"""What every reader of a file needs: its text, and the limits on what is read."""

import json
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

import pydantic

from dunlab.core.errors import DunlabError, quoted
from dunlab.core.grid import LARGEST_SIDE

_Model = TypeVar("_Model", bound=pydantic.BaseModel)
_Item = TypeVar("_Item")
# Checking stops at the first bad item: a report on each of a million would fill the memory.
Items = Annotated[list[_Item], pydantic.Field(fail_fast=True)]

# A parsed element takes about a kilobyte, however short its text, so they have a limit too.
_BYTES_PER_ELEMENT = 100
_MEMBERS_PER_ELEMENT = 4
_LAYERS_AT_FULL_SIZE = 8
MOST_LAYERS = 200


@dataclass(frozen=True)
class Limits:
    """The most that is read. A host gives lower ones."""

    file_size: int = 100_000_000
    tiles: int = LARGEST_SIDE**2

    def check_map(self, width: int, height: int) -> None:
        if width < 1 or height < 1:
            raise DunlabError("The file holds no map: it has no tiles.")
        if max(width, height) > LARGEST_SIDE or width * height > self.tiles:
            raise DunlabError(f"The map is {width:,} x {height:,} tiles. {self.largest_map}")

    @property
    def largest_map(self) -> str:
        return f"The most that dunlab reads is {self.tiles:,} tiles, and {LARGEST_SIDE:,} a side."

    def check_layers(self, count: int, kind: str) -> None:
        if not 0 < count <= MOST_LAYERS:
            raise DunlabError(
                f"The map has {count:,} {kind}. dunlab reads from 1 to {MOST_LAYERS}."
            )

    def check_unpacked(self, cells: int) -> None:
        """Bound all of a map's layers together, before any is decompressed."""
        most = _LAYERS_AT_FULL_SIZE * self.tiles
        if cells > most:
            raise DunlabError(
                f"The map's layers unpack to more than {most:,} tiles in all, "
                "the most that dunlab reads."
            )

    def check_elements(self, count: int, members: int) -> None:
        """Bound the objects in JSON or XML, and their members, before any is parsed."""
        most = self.file_size // _BYTES_PER_ELEMENT
        if max(count, members // _MEMBERS_PER_ELEMENT) > most:
            raise DunlabError(
                f"The file has more than {most:,} elements, the most that dunlab reads."
            )


def check_file_size(size: int, most: int) -> None:
    if size > most:
        limit = f"{most // 1_000_000} MB" if most >= 1_000_000 else f"{most // 1000} kB"
        raise DunlabError(f"The file is larger than {limit}, the most that dunlab reads.")


def so_were(more: int) -> str:
    """The end of a remark on the first of several things that were passed over."""
    return f" So {'was' if more == 1 else 'were'} {more:,} more." if more else ""


def check_version(version: object, newest: int) -> None:
    if type(version) is not int or version < 1:
        kind = "text" if isinstance(version, str) else "value"
        raise DunlabError(
            f"version must be a bare whole number, as in 1, not the {kind} {quoted(version)}."
        )
    if version > newest:
        raise DunlabError(
            f"This file is from a newer dunlab (format {quoted(version)}; this one reads up to "
            f"{newest}). Update dunlab to open it."
        )


def decoded(data: bytes) -> str:
    """A file's text, with every line ending as a line feed."""
    refusal = "The file is not UTF-8 or UTF-16 text. If it is text, save it again as UTF-8."
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise DunlabError(refusal) from None
    if "\0" in text:
        raise DunlabError(refusal)
    return text.replace("\r\n", "\n").replace("\r", "\n")


class InvalidJson(DunlabError):
    """The text is not JSON at all, rather than JSON that holds no map."""


def parsed_json(text: str, limits: Limits) -> Any:
    # A polygon's corner takes a quarter of the usual memory.
    elements = text.count("[") + text.count("{") - text.count('{"x":') * 3 // 4
    # A member has a quoted name, and every other one a quoted value.
    limits.check_elements(elements, text.count('"') // 3)
    try:
        return json.loads(text)
    except RecursionError:
        raise DunlabError("The file's JSON is nested too deeply.") from None
    except ValueError as error:
        raise InvalidJson(f"The file is not valid JSON. {error}.") from None


def validated(model: type[_Model], document: object, subject: str) -> _Model:
    """Check a parsed file, and turn its first fault into a sentence that names the place."""
    try:
        return model.model_validate(document)
    except pydantic.ValidationError as error:
        fault = error.errors()[0]
    place = "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in fault["loc"][:8])
    value = fault["input"]
    found = f", not {quoted(value)}" if isinstance(value, str | int | float) else ""
    raise DunlabError(f"In the {subject}, {place[1:]}: {fault['msg'].lower()}{found}.")
