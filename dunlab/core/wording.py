"""Small helpers for the sentences that dunlab writes."""

from collections.abc import Sequence

import numpy as np

from dunlab.core.arrays import Mask


def counted(count: int | Mask, noun: str) -> str:
    """A phrase such as `1 tile` or `1,200 tiles`. A mask is counted first."""
    number = int(np.sum(count))
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(words: Sequence[str], last: str = "and") -> str:
    """A list such as `a, b and c`."""
    return f" {last} ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def uncapitalised(sentence: object) -> str:
    """The sentence, such as an error's, made fit to follow a comma."""
    return str(sentence)[:1].lower() + str(sentence)[1:]
