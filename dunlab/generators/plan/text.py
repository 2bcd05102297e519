"""Turns a plan as people type it into the one spelling that `read_plan` takes.

Lines and comments stay where they are, so that a message can name a line.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from dunlab.core.errors import DunlabError, quoted
from dunlab.generators.plan.graph import LOCK_LETTERS, MOST_LINKS, on_line, read_plan
from dunlab.generators.plan.play import fault_in_plan

_LONGEST_TEXT = 40_000
_LONGEST_NAME = 40
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("\u2013\u2014\u2212", "--")
    | dict.fromkeys("\u2010\u2011", "-")
    | {"→": "->", "←": "<-", "↔": "<->"}
)
# Any run of dashes is a link, but for one hyphen inside a word, which may be part of a name.
_SIGN = re.compile(r"( ?(?:<-++>?|-++>|--++|(?<!\S)-|-(?!\S)) ?)")
_LABEL = re.compile("[a-z]|secret", re.IGNORECASE)
_STRAY = re.compile(r"[,;]|(?<!\S)[<>=]+(?!\S)")
_KEY = re.compile(r"\bkey ?([a-z])\b", re.IGNORECASE)


@dataclass
class _Known:
    """What the whole plan shows, which settles what one line leaves in doubt."""

    rooms: set[str]  # those that stand where no door's label could, in lower case
    subjects: set[str]  # those that have notes
    keys: set[str]
    spellings: dict[str, str] = field(default_factory=dict)
    ends: dict[str, str] = field(default_factory=dict)  # the room of the start, and of the exit


def tidy_plan(name: str, given: object) -> str:
    if not isinstance(given, str):
        raise DunlabError(f"{name} must be text, such as 'Gate - Hub', not {quoted(given)}.")
    if len(given) > _LONGEST_TEXT:
        raise DunlabError(
            f"{name} can have at most {_LONGEST_TEXT:,} characters, not {len(given):,}."
        )
    parts = [line.partition("#") for line in given.removeprefix("\ufeff").splitlines()]
    bodies = [" ".join(body.translate(_LOOK_ALIKES).split()) for body, _, _ in parts]
    known, lines = _survey(bodies), []
    for number, (body, (_, mark, comment)) in enumerate(zip(bodies, parts, strict=True), 1):
        try:
            tidied = _notes(body, known) if ":" in body else body and _chain(body, known)
        except DunlabError as error:
            raise DunlabError(on_line(number, str(error))) from None
        remark = "".join(letter if letter.isprintable() else " " for letter in comment)
        lines.append(f"{tidied}  {mark}{remark}".strip())
    text = "\n".join(lines).rstrip()
    if fault := fault_in_plan(read_plan(text)):
        raise DunlabError(fault)
    return text if len(text) <= _LONGEST_TEXT else tidy_plan(name, text)


def _survey(bodies: list[str]) -> _Known:
    known = _Known(set(), set(), set())
    for body in bodies:
        subject, _, notes = body.casefold().partition(":")
        words = _SIGN.split(subject.strip())[::2]
        words = words if notes or len(words) > 1 else words[0].split("-")
        known.rooms |= {
            word
            for place, word in enumerate(words)
            if (place in (0, len(words) - 1) or not _LABEL.fullmatch(word))
            and (notes or len(words) > 1)
        }
        known.subjects |= {subject.strip()} if notes else set()
        known.keys |= set(_KEY.findall(notes))
    return known


def _name(typed: str, known: _Known) -> str:
    """A room's name as it was first written."""
    if not typed or typed.strip("-") != typed:
        raise DunlabError("a room's name is missing.")
    if stray := _STRAY.search(typed):
        raise DunlabError(
            f"{quoted(typed)} has {stray[0]!r}. Link two rooms with -, ->, -A- or -secret-."
        )
    if len(typed) > _LONGEST_NAME or not typed.isprintable():
        raise DunlabError(
            f"a room's name has at most {_LONGEST_NAME} printable characters, unlike "
            f"{quoted(typed)}."
        )
    return known.spellings.setdefault(unicodedata.normalize("NFC", typed).casefold(), typed)


def _notes(body: str, known: _Known) -> str:
    subject, _, typed = (part.strip() for part in body.partition(":"))
    if _SIGN.search(subject) or ":" in typed:
        raise DunlabError("give a room's notes a line of their own, as in 'Gate: start'.")
    room = _name(subject, known)
    spelt = _KEY.sub(lambda key: f"key {key[1].upper()}", typed.lower())
    notes = [note.strip() for note in spelt.split(",") if note.strip()]
    for end in ("start", "exit"):
        if end in notes and known.ends.setdefault(end, room) != room:
            raise DunlabError(f"the {end} is in {quoted(known.ends[end])} already.")
    return f"{room}: {', '.join(notes)}" if notes else room


def _tokens(body: str, known: _Known) -> Iterator[str]:
    """Words and signs in turn. `Hub-Cell` is two rooms, and `Hub - Mini-boss` is two as well."""
    tokens = _SIGN.split(body, MOST_LINKS * 2)
    for place, token in enumerate(tokens):
        pieces = [token] if place % 2 else token.split("-")
        is_chain = len(tokens) == 1 or pieces[0].casefold() in known.rooms
        while pieces:
            # The longest run of pieces that is a room elsewhere stays together.
            runs = ("-".join(pieces[:count]) for count in range(min(len(pieces), 4), 0, -1))
            runs_known = (run for run in runs if run.casefold() in known.subjects)
            word = next(runs_known, pieces[0]) if is_chain else token
            del pieces[: word.count("-") + 1]
            yield from (word, "-") if pieces else (word,)


def _chain(body: str, known: _Known) -> str:
    tokens = list(_tokens(body, known))
    parts, place = [_name(tokens[0], known)], 1
    while place < len(tokens):
        sign, word, after = [*tokens[place : place + 3], ""][:3]
        if after and _is_label(sign, word, after, known):
            parts.append(_door(word, sign + after))
            place += 2
        else:
            parts.append({"<": "<-", ">": "->"}.get(sign.strip(" -").replace("-", ""), "-"))
        parts.append(_name(tokens[place + 1], known))
        place += 2
    if "<-" in parts[1::2]:
        if "->" in parts[1::2]:
            raise DunlabError("arrows point both ways. Give each a line of its own.")
        parts = ["->" if part == "<-" else part for part in reversed(parts)]
    return " ".join(parts)


def _is_label(before: str, word: str, after: str, known: _Known) -> bool:
    """`Hub -A- Cell` has a lock. Spaced in any other way, `A` is a room if it has no key."""
    if not _LABEL.fullmatch(word):
        return False
    if (before[0], before[-1], after[0], after[-1]) == (" ", "-", "-", " "):
        return True
    return word.casefold() in {"secret", *known.keys} - known.rooms


def _door(label: str, signs: str) -> str:
    if "<" in signs or ">" in signs:
        raise DunlabError("a one-way link cannot be locked or secret too. Put a room between.")
    if len(label) == 1 and label.upper() not in LOCK_LETTERS:
        raise DunlabError(f"there is no lock {label}. Use a letter from A to E.")
    return f"-{label.upper() if len(label) == 1 else 'secret'}-"
