"""A table of named things that plug-ins can add to while other threads read it."""

from collections.abc import Iterator, Mapping, ValuesView
from typing import TypeVar

_Entry = TypeVar("_Entry")


class Registry(Mapping[str, _Entry]):
    """A change replaces the whole table, so a loop over it never sees one."""

    def __init__(self) -> None:
        self._entries: dict[str, _Entry] = {}

    def __getitem__(self, name: str) -> _Entry:
        return self._entries[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def values(self) -> ValuesView[_Entry]:
        return self._entries.values()

    def add(self, name: str, entry: _Entry) -> None:
        self._entries = self._entries | {name: entry}

    def reset(self, entries: Mapping[str, _Entry]) -> None:
        self._entries = dict(entries)
