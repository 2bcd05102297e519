"""Keeps the rules and plots that count a piece working when the piece is renamed."""

from dataclasses import replace

from dunlab.analysis.rules import parse_rules
from dunlab.app import state
from dunlab.app.state.values import RULES
from dunlab.core.errors import DunlabError
from dunlab.model.stats import count_name
from dunlab.recipes.recipe import Recipe


def follow_rename(before: Recipe, old_name: str, new_name: str) -> None:
    """`before` is the recipe in which the piece still had its old name."""
    old, new = count_name(old_name), count_name(new_name)
    RULES.set("\n".join(_renamed(line, before, old, new) for line in RULES.value.split("\n")))
    fields = state.session().fields
    for name in ("survey.stat", "survey.x", "survey.y"):
        if fields.get(name) == old:
            fields[name] = new


def _renamed(line: str, recipe: Recipe, old: str, new: str) -> str:
    """A rule can name a piece in many ways, so a line that counts it is parsed and written anew."""
    try:
        rules = parse_rules(line, recipe)
    except DunlabError:
        return line
    if all(rule.stat != old for rule in rules):
        return line
    text = "; ".join(str(replace(rule, stat=new) if rule.stat == old else rule) for rule in rules)
    _, mark, comment = line.partition("#")
    return f"{text} #{comment}" if mark else text
