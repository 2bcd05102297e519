"""Seeds as people type them: numbers, words, and lists such as `3, 7, 10..20, goblin`."""

import numbers
import re
import unicodedata
from collections.abc import Iterable, Sequence

from dunlab.core.errors import DunlabError, quoted

Seed = int | str

LONGEST_WORD = 100
_LONGEST_LIST = 10**7  # Unlike a lone range, a list is held in memory.
_LIMIT = 2**63
_NUMBER = re.compile(r"[+-]?[0-9]+")
_RANGE = re.compile(r"([+-]?[0-9]+)\s*(?:\.\.\.?|…)\s*([+-]?[0-9]+)")
_ITEM = re.compile(r'"((?:[^"]|"")*+)"[ \t]*+(?=[,;\r\n]|$)|([^,;\s][^,;\r\n]*)')
# `1,000` and `0..9,999` may each be one item or two.
_THOUSANDS = re.compile(r"[+-]?([0-9]{1,3},0|[0-9]++ *[.…]+ *[+-]?[0-9]{1,3},[0-9])[0-9]{2}\b")
# Typed in a list, these are slips rather than words: `1-10`, `1 2 3`, `5..`.
_BROKEN_NUMBERS = re.compile(r"[0-9\s.…+–-]+")


def parse_seed(value: object) -> Seed:
    """A whole number, or text that spells one, as that number; other text as a trimmed word."""
    if isinstance(value, str):
        word = value.strip()
        if not word:
            raise DunlabError("The seed is empty. Type a whole number or a word.")
        if len(word) > LONGEST_WORD:
            raise DunlabError(f"A seed has at most {LONGEST_WORD} characters, not {len(word):,}.")
        if not _NUMBER.fullmatch(word):
            if any(map(_is_unwritable, word)):
                raise DunlabError(f"The seed {quoted(word)} holds a control character.")
            return word
        value = int(word)
    if isinstance(value, float) and value.is_integer():  # as in a row of a pandas table
        if abs(value) >= 2**53:
            raise DunlabError(
                f"The seed {value} has lost digits as a float. Take it from a table's column: "
                'table["seed"].iloc[0].'
            )
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, (int, numbers.Integral)):
        raise DunlabError(f"A seed is a whole number or a word, not {quoted(value)}.")
    if not -_LIMIT <= int(value) < _LIMIT:
        raise DunlabError(
            f"A number seed runs from {-_LIMIT} to {_LIMIT - 1}, not {quoted(value)}."
        )
    return int(value)


def _is_unwritable(character: str) -> bool:
    """Whether XML or a line of source code could not hold this character."""
    return (
        unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp") or character in "\ufffe\uffff"
    )


def seed_number(seed: Seed) -> int:
    """The number that starts the stream."""
    return seed if isinstance(seed, int) else word_number(seed)


def word_number(word: str) -> int:
    """The number that stands for a word. It is the same as Godot's `String.hash()`."""
    number = 5381
    for code in code_points(word):
        number = (number * 33 + code) % 2**32
    return number


def code_points(text: str) -> list[int]:
    return list(map(ord, text))


def step_seed(seed: Seed, by: int) -> int:
    """The seed `by` places on, wrapping round at the ends. A word steps on from its number."""
    return (seed_number(seed) + by + _LIMIT) % (2 * _LIMIT) - _LIMIT


def parse_seeds(text: str, most: int) -> Sequence[Seed]:
    """Read a list of at most `most` seeds. A lone range stays a `range`, however long.

    Double quotes keep a word whole: `"a, b"`.
    """
    runs = [_run(item) for item in _ITEM.finditer(text)]
    count = sum(abs(run.stop - run.start) if isinstance(run, range) else 1 for run in runs)
    most = most if len(runs) == 1 else min(most, _LONGEST_LIST)
    if count > most:
        raise DunlabError(f"That list has {count:,} seeds, and the most here is {most:,}.")
    return runs[0] if len(runs) == 1 else [seed for run in runs for seed in run]


def _run(item: re.Match[str]) -> Sequence[Seed]:
    in_quotes, bare = item.groups()
    if bare is None:
        return [parse_seed(in_quotes.replace('""', '"'))]
    if grouped := _THOUSANDS.match(item.string, item.start()):
        raise DunlabError(
            f"{quoted(grouped[0])} can be read in two ways. "
            "Write a number without commas, and put a space after a comma between seeds."
        )
    bare = bare.strip()
    if ends := _RANGE.fullmatch(bare):
        first, last = (seed_number(parse_seed(end)) for end in ends.groups())
        step = 1 if first <= last else -1
        return range(first, last + step, step)
    if _BROKEN_NUMBERS.fullmatch(bare) and not _NUMBER.fullmatch(bare):
        raise DunlabError(
            f"{quoted(bare)} is not a seed or a range. "
            "Put commas between seeds, and write a range as 10..20."
        )
    return [parse_seed(bare)]


def format_seeds(seeds: Iterable[Seed]) -> str:
    """Write a list that `parse_seeds` reads back, with runs of three or more as ranges."""
    runs: list[list[Seed]] = []
    for seed in seeds:
        if runs and isinstance(seed, int) and runs[-1][-1] == seed - 1:
            runs[-1].append(seed)
        else:
            runs.append([seed])
    return ", ".join(
        f"{run[0]}..{run[-1]}" if len(run) > 2 else ", ".join(map(_list_item, run)) for run in runs
    )


def _list_item(seed: Seed) -> str:
    if isinstance(seed, str) and (re.search('[,;"]', seed) or _BROKEN_NUMBERS.fullmatch(seed)):
        return '"' + seed.replace('"', '""') + '"'
    return str(seed)
