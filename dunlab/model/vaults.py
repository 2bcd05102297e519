"""A vault is a drawing that the seed places. Blank lines part them, and each may have a heading.

[Shrine] required, no turning, dead end
#####
#.$.#
##+##
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from dunlab.core.errors import DunlabError, either, quoted
from dunlab.model.drawing import tidy_drawing
from dunlab.model.floor_choice import is_floor_item, tidy_floor_choice

MOST_VAULTS = 64
LONGEST_VAULT_SIDE = 64
_LONGEST_TEXT = 40_000
_LONGEST_NAME = 40
_FLOORS = re.compile(r"floors?[ :=]+(.+)")
REQUIRED, NO_TURNING, NO_MIRRORING = "required", "no turning", "no mirroring"


class VaultRole(StrEnum):
    EXIT = "exit"
    LOCKED = "locked"
    DEAD_END = "dead end"
    NEVER_SECRET = "never secret"


_OPTIONS = (REQUIRED, NO_TURNING, NO_MIRRORING, *VaultRole)


@dataclass(frozen=True)
class Vault:
    drawing: str
    name: str = ""
    required: bool = False
    turns: bool = True
    mirrors: bool = True
    roles: tuple[VaultRole, ...] = ()
    floors: str = ""  # of a stack; empty for all

    @property
    def text(self) -> str:
        """As the `vaults` setting has it."""
        flags = {REQUIRED: self.required, NO_TURNING: not self.turns}
        flags[NO_MIRRORING] = not self.mirrors
        words = [*(word for word, is_on in flags.items() if is_on), *self.roles]
        options = ", ".join(words + [f"floors {self.floors}"] * bool(self.floors))
        heading = f"[{self.name}] {options}".rstrip() + "\n" if self.name or options else ""
        return heading + self.drawing


def write_vaults(vaults: Iterable[Vault]) -> str:
    return "\n\n".join(vault.text for vault in vaults)


def tidy_vaults(name: str, given: object) -> str:
    if not isinstance(given, str):
        raise DunlabError(f"{name} must be text in dunlab's map characters, not {quoted(given)}.")
    if len(given) > _LONGEST_TEXT:
        raise DunlabError(
            f"{name} can have at most {_LONGEST_TEXT:,} characters, not {len(given):,}."
        )
    text = write_vaults(read_vaults(given))
    return text if len(text) <= _LONGEST_TEXT else tidy_vaults(name, text)


@lru_cache(maxsize=64)
def read_vaults(text: str) -> tuple[Vault, ...]:
    blocks = split_vaults("\n".join(text.removeprefix("\ufeff").splitlines()))
    if len(blocks) > MOST_VAULTS:
        raise DunlabError(f"vaults can hold at most {MOST_VAULTS}, not {len(blocks):,}.")
    return tuple(_vault(f"Vault {number}", block) for number, block in enumerate(blocks, 1))


class VaultText(NamedTuple):
    """One vault's part of the setting, as it was written."""

    heading: str
    rows: str


def split_vaults(text: str) -> list[VaultText]:
    found: list[VaultText] = []
    heading = rows = ""
    # A last heading ends the last vault.
    for line in (text + "\n[").split("\n"):
        is_heading = line.strip().startswith("[")
        if (rows and not line.strip()) or (is_heading and (rows or heading)):
            found.append(VaultText(heading, rows))
            heading = rows = ""
        if is_heading:
            heading = line.strip()
        elif line.strip():
            rows += line + "\n"
    return found


def name_in(heading: str) -> str:
    return heading[1 : heading.find("]")].strip() if heading.find("]") > 0 else ""


def options_in(heading: str) -> list[str]:
    options: list[str] = []
    for part in heading[heading.find("]") + 1 :].split(","):
        if part.strip():
            options.append(part.strip().lower())
    return options


def _vault(subject: str, text: VaultText) -> Vault:
    name, options, floors = _heading(subject, text.heading or "[]")
    drawing = tidy_drawing(f"{subject} of vaults", text.rows)
    if not drawing:
        raise DunlabError(f"{subject} of vaults has a heading and no rows.")
    width, height = max(map(len, drawing.splitlines())), text.rows.count("\n")
    if max(width, height) > LONGEST_VAULT_SIDE:
        raise DunlabError(
            f"{subject} of vaults can be at most {LONGEST_VAULT_SIDE} tiles a side, and is "
            f"{width} x {height}."
        )
    turns, mirrors = NO_TURNING not in options, NO_MIRRORING not in options
    roles = tuple(role for role in VaultRole if role in options)
    return Vault(drawing, name, REQUIRED in options, turns, mirrors, roles, floors)


def _heading(subject: str, heading: str) -> tuple[str, list[str], str]:
    """The name, the options and the floors."""
    if "]" not in heading:
        raise DunlabError(f"{subject} of vaults needs a ] after its name, as in [Shrine] required.")
    name = " ".join(name_in(heading).split())
    if len(name) > _LONGEST_NAME or not name.isprintable():
        raise DunlabError(
            f"{subject} of vaults needs a name of at most {_LONGEST_NAME} printable characters, "
            f"not {quoted(name)}."
        )
    options = [" ".join(option.split()) for option in options_in(heading)]
    floors = []
    for option in options:
        if chosen := _FLOORS.fullmatch(option):
            floors.append(chosen[1])
        elif floors and is_floor_item(option):  # as in `floors 1, 3`
            floors.append(option)
        elif option not in _OPTIONS:
            raise DunlabError(
                f"{subject} of vaults has the option {quoted(option)}. Use "
                f"{either([*_OPTIONS, 'floors 2..last'])}, with commas between them."
            )
    return name, options, tidy_floor_choice(f"The floors of {subject.lower()} of vaults", floors)
