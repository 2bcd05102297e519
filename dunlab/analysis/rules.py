"""Rules say what a good level is, such as `route_length >= 60`. They are parsed, never run."""

import difflib
import operator
import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dunlab.core.errors import DunlabError, one_or_many, quoted
from dunlab.model.own_pieces import own_stats
from dunlab.model.stats import COUNT_ENDING, STATS, Stat, count_name, usual_stats
from dunlab.recipes.recipe import Recipe, own_of, stat_names

LONGEST_TEXT = 2_000
MOST_RULES = 30

_TESTS = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "==": operator.eq,
    "!=": operator.ne,
}
_MIRRORED = {">=": "<=", "<=": ">=", ">": "<", "<": ">", "==": "==", "!=": "!="}
_SPELLINGS = {
    ">=": ("≥", "⩾", "=>", "> =", "at least", "no less than", "no fewer than"),
    "<=": ("≤", "⩽", "=<", "< =", "at most", "no more than", "up to"),
    ">": ("more than", "greater than", "over", "above"),
    "<": ("less than", "fewer than", "under", "below"),
    "==": ("=", "is", "exactly", "equals"),
    "!=": ("≠", "<>", "not"),
}
_SIGNS = {spelt: sign for sign, others in _SPELLINGS.items() for spelt in (sign, *others)}

_NUMBER = r"[+-]?(?:[0-9]+(?:[.,][0-9]+)*+|\.[0-9]+)(?: ?%)?"
_SIGN = "|".join(
    rf"(?<![a-z_]){spelt}(?![a-z_])" if spelt[0].isalpha() else spelt
    for spelt in sorted(_SIGNS, key=len, reverse=True)
)
_NAME = r"(?P<name>[^\W\d][\w -]*?):? ?(?:is |must be |should be )?"
_LEFT = rf"(?P<left>{_NUMBER}) ?(?P<left_sign>{_SIGN}) ?"
_COMPARISON = re.compile(rf"(?:{_LEFT})?{_NAME}(?:(?P<sign>{_SIGN}) ?(?P<right>{_NUMBER}))?")
_RANGE = re.compile(
    rf"{_NAME}(?:between |from |in |= ?|(?<= ))"
    rf"(?P<low>{_NUMBER}) ?(?:\.\.|to|-|–) ?(?P<high>{_NUMBER})"
)
_BETWEEN = re.compile(rf"(between {_NUMBER}) (?:and|&) ")
_NO_SPAWNER = re.compile(rf"no spawners? within ({_NUMBER})(?: (?:of|from) (?:the )?start)?")
_NO_SIGHTLINE = re.compile(
    rf"no (?:sight ?-?lines?|lines? of sight) (?:is |of )?"
    rf"(?:over|above|longer than|more than|>) ?({_NUMBER})"
)
_UNSEEN_START = re.compile(
    r"(?:nothing|no ?one|nobody|no monsters?)(?: that| which)? (?:sees?|can see) (?:the )?start"
)
_SOLVABLE = re.compile(r"(?:^|(?<=[;,&] )|(?<=and ))solvable(?= ?[;,&.]| and |$)")
_AFTER_NAME = re.compile(rf" ?(?:{_SIGN}|between) ?{_NUMBER}")
_UNIT = re.compile(r"(?<=[0-9]) ?(?:steps?|tiles?)\b")
_JOINT = re.compile(r";|&&?|\band\b|,(?![0-9])")


@dataclass(frozen=True)
class Rule:
    """One stat and its limits, each a sign and a number. Of two limits, the lower is first."""

    stat: str
    limits: tuple[tuple[str, float], ...]

    def holds(self, values: NDArray[np.float64]) -> NDArray[np.bool_]:
        # Rounded, or a percentage that is 30 on paper could miss `>= 30` by its last bit.
        rounded = np.round(values, 9)
        held = [_TESTS[sign](rounded, number) for sign, number in self.limits]
        return np.asarray(np.all(held, axis=0))

    def __str__(self) -> str:
        """Text that parses back to this rule."""
        signs = tuple(sign for sign, _ in self.limits)
        numbers = [np.format_float_positional(number, trim="-") for _, number in self.limits]
        if signs == (">=", "<="):
            return f"{self.stat} between {numbers[0]} and {numbers[1]}"
        left = f"{numbers[0]} {_MIRRORED[signs[0]]} " if len(signs) == 2 else ""
        return f"{left}{self.stat} {signs[-1]} {numbers[-1]}"


def parse_rules(source: str | Iterable[str], recipe: Recipe | None = None) -> tuple[Rule, ...]:
    """Read rules from a text or several. Lines, `;` and `and` part them; `#` starts a comment.

    They may count the recipe's own pieces.
    """
    texts = one_or_many(source)
    for text in texts:
        if not isinstance(text, str):
            raise DunlabError(f"A rule is text, such as 'route_length >= 60', not {quoted(text)}.")
    whole = "\n".join(texts)
    if len(whole) > LONGEST_TEXT:
        raise DunlabError(f"Rules have at most {LONGEST_TEXT:,} characters, not {len(whole):,}.")
    parts = [
        part
        for line in whole.splitlines()
        for part in _parts(_with_piece_names_replaced(line, recipe))
    ]
    rules = tuple(dict.fromkeys(_parse_rule(part, recipe) for part in parts))
    if len(rules) > MOST_RULES:
        raise DunlabError(f"There can be at most {MOST_RULES} rules, not {len(rules)}.")
    return rules


def needed_rules(
    source: str | Iterable[str], purpose: str, recipe: Recipe | None = None
) -> tuple[Rule, ...]:
    """Like `parse_rules`, for work that means nothing without a rule."""
    if rules := parse_rules(source, recipe):
        return rules
    raise DunlabError(f"{purpose} needs at least one rule, such as 'route_length >= 60'.")


def limits_on(stat: str, rules: Iterable[Rule]) -> list[float]:
    return [number for rule in rules if rule.stat == stat for _, number in rule.limits]


def find_stat(typed: str, recipe: Recipe | None = None) -> Stat:
    """The stat with this name or label, in any case. A piece's name stands for its count."""
    names = (
        _words_for_counts(recipe)
        | {
            _as_name(label): name
            for name, stat in reversed(list(STATS.items()))  # A built-in label beats a plug-in's.
            for label in (stat.label, *stat.also_called)
        }
        | {name: name for name in stat_names(recipe)}
    )
    wanted = _as_name(str(typed))
    if wanted in names:
        return STATS[names[wanted]]
    near = [name for name in STATS if name.startswith(f"{wanted}_")]
    near += difflib.get_close_matches(wanted, names, n=1)
    hint = f" Did you mean {names[near[0]]}?" if near else ""
    raise DunlabError(f"There is no stat called {quoted(typed)}.{hint}")


def _words_for_counts(recipe: Recipe | None) -> dict[str, str]:
    """The words that stand for the count of each of the designer's pieces, such as `rats`.

    Plurals come first, so that a piece whose own name is such a plural replaces them.
    """
    stats = {name.removesuffix(COUNT_ENDING): name for name in own_stats(own_of(recipe))}
    plurals = {re.sub("y$", "ies", word): name for word, name in stats.items()}
    return plurals | {word + end: name for end in ("es", "s", "") for word, name in stats.items()}


def _with_piece_names_replaced(line: str, recipe: Recipe | None) -> str:
    """Put its stat in place of a piece's name, which may read like a rule: `bow and arrow`."""
    line = " ".join(line.split())
    for own in sorted(own_of(recipe), key=lambda own: -len(own.name)):
        name, rest = line[: len(own.name)], line[len(own.name) :]
        if name.lower() == own.name.lower() and _AFTER_NAME.match(rest.lower()):
            return f"{count_name(own.name)} {rest.lstrip()}"
    return line


def columns_for(
    rules: Iterable[Rule], asked: str | Iterable[str] = (), recipe: Recipe | None = None
) -> list[str]:
    """A table's stats: the usual ones, and any costly one that is asked for or in a rule."""
    named = (find_stat(name, recipe).name for name in one_or_many(asked))
    spent = ["budget_spent" for each in own_of(recipe) if each.weight]
    return usual_stats(*own_stats(own_of(recipe)), *spent, *(rule.stat for rule in rules), *named)


def stats_in(rules: Iterable[Rule]) -> list[str]:
    return list(dict.fromkeys(rule.stat for rule in rules))


def _as_name(text: str) -> str:
    return re.sub(r"[\s_-]+", "_", text.strip().lower())


def _parts(line: str) -> list[str]:
    """The rules on a line, each in the plain spelling that `_parse_rule` reads."""
    tidy = " ".join(re.sub("[`\"'“”\u2018’\ufeff]", "", line.partition("#")[0]).lower().split())
    tidy = _NO_SPAWNER.sub(r"spawner_distance > \1", _UNIT.sub("", tidy.replace("−", "-")))
    tidy = _NO_SIGHTLINE.sub(r"longest_sightline <= \1", tidy)
    tidy = _SOLVABLE.sub("solution_length > 0", _UNSEEN_START.sub("start_exposure == 0", tidy))
    parts = _JOINT.split(_BETWEEN.sub(r"\1..", tidy))
    return [bare for part in parts if (bare := re.sub(r"^[-*•] ", "", part.strip()).rstrip(". "))]


def _parse_rule(text: str, recipe: Recipe | None) -> Rule:
    if re.search(r"\bor\b|\|", text):
        raise DunlabError(f"{quoted(text)} has an 'or', but a level must meet every rule.")
    if found := _RANGE.fullmatch(text):
        stat = find_stat(found["name"], recipe)
        low, high = sorted(_number(found[end], stat) for end in ("low", "high"))
        return Rule(stat.name, ((">=", low), ("<=", high)))
    found = _COMPARISON.fullmatch(text)
    if not found or not (found["left"] or found["right"]):
        raise DunlabError(
            f"{quoted(text)} is not a rule. Write a stat, a sign and a number, such as "
            "'route_length >= 60' or 'open_percent between 30 and 45'."
        )
    stat = find_stat(found["name"], recipe)
    limits = []
    if found["left"]:
        limits.append((_MIRRORED[_SIGNS[found["left_sign"]]], _number(found["left"], stat)))
    if found["right"]:
        limits.append((_SIGNS[found["sign"]], _number(found["right"], stat)))
    if len(limits) == 2:
        limits.sort(key=lambda limit: limit[0], reverse=True)
        (above, low), (below, high) = limits
        if (above[0], below[0]) != (">", "<") or low > high:
            raise DunlabError(
                f"{quoted(text)} is not a range. Write one as '30 <= {stat.name} <= 45'."
            )
    return Rule(stat.name, tuple(limits))


def _number(text: str, stat: Stat) -> float:
    if text.endswith("%") and not stat.is_percent:
        raise DunlabError(f"{stat.name} is a count, so {quoted(text)} cannot be a percentage.")
    digits = text.rstrip(" %")
    # In a count, as in `1,200`, a comma groups digits. Elsewhere it is a decimal point: `37,5`.
    grouped = not stat.is_percent and re.fullmatch(r"[+-]?[1-9][0-9]{0,2}(,[0-9]{3})+", digits)
    digits = digits.replace(",", "" if grouped else ".")
    if digits.count(".") > 1 or len(digits) > 20:
        raise DunlabError(f"{quoted(text)} is not a number that a rule can use.")
    return float(digits)
