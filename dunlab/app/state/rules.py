"""The rules that the visitor has typed on the Survey page."""

from dunlab.analysis.rules import Rule, parse_rules
from dunlab.app.state.recipes import recipe
from dunlab.app.state.values import RULES
from dunlab.core.errors import DunlabError


def typed_rules() -> tuple[Rule, ...]:
    """The rules, for work that cannot start without them. It raises if one cannot be read."""
    try:
        return parse_rules(RULES.value, recipe())
    except DunlabError:
        raise DunlabError("A rule cannot be read. The note under the rules says why.") from None


def readable_rules() -> tuple[Rule, ...]:
    """The rules, or none at all while one cannot be read. The editor says what is wrong."""
    try:
        return typed_rules()
    except DunlabError:
        return ()
