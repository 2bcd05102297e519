"""Rules and messages with the labels that the page uses, in place of the names that code uses."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from dunlab.analysis.rules import Rule
from dunlab.app import state
from dunlab.model.stats import STATS, is_own_count

_SIGNS = {">=": "≥", "<=": "≤", "==": "=", "!=": "≠"}


def worded(rule: Rule | str) -> str:
    return " ".join(
        STATS[word].label if word in STATS or is_own_count(word) else _SIGNS.get(word, word)
        for word in str(rule).split()
    )


def reworded(message: str) -> str:
    """Reword the settings' names and the rules that a message has in backticks."""
    params = state.recipe().params
    return re.sub(
        "`([^`]+)`",
        lambda code: f"“{params[code[1]].label if code[1] in params else worded(code[1])}”",
        message,
    )


def stat_caption(stats: Mapping[Any, float], names: Iterable[str]) -> str:
    """A caption, such as `Route length 84 · Doors 3`."""
    shown = (STATS[name] for name in dict.fromkeys(names))
    return " · ".join(f"{stat.label} {stat.show(stats[stat.name])}" for stat in shown)
