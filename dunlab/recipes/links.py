"""Recipes as query strings, and back from whatever chat programs and people make of them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlencode

from dunlab.core.errors import DunlabError, quoted
from dunlab.recipes.recipe import FORMAT_VERSION, Recipe, recipe_fields

LONGEST_LINK = 16_000
DEFAULT_GENERATOR = "cave"

# These, and any name with a dot in it, say what the app shows rather than what the level is.
VIEW_NAMES = frozenset({"page", "overlay", "seeds", "pins", "rules"})
_TRAILING = ".,;:!?)]}>'\"`*’”… \t\r\n"
_ENDS_IN_NUMBER = re.compile(r"(^|[,.])\s?[+-]?[0-9]+$")


@dataclass
class Notices:
    """What a link's reader should be told."""

    faults: list[str] = field(default_factory=list)  # The level may not be the one meant.
    remarks: list[str] = field(default_factory=list)


def link_fields(recipe: Recipe, view: Mapping[str, str] | None = None) -> dict[str, str]:
    # A setting comes last, never free text, so punctuation after a link is safe to drop.
    return {"v": str(FORMAT_VERSION), **(view or {}), **recipe_fields(recipe)}


def write_link(recipe: Recipe, view: Mapping[str, str] | None = None) -> str:
    return urlencode(link_fields(recipe, view))


def read_link(link: str) -> tuple[Recipe, list[str]]:
    """The recipe in a query string or URL, and remarks on it. A bad value is an error."""
    notices = Notices()
    fields = split_link(link, notices)
    recipe = read_recipe(fields, notices)
    if not fields.keys() & {"v", *recipe_fields(recipe)}:
        raise DunlabError(f"{quoted(link)} is not a dunlab link: it names no setting.")
    if notices.faults:
        raise DunlabError(notices.faults[0])
    return recipe, notices.remarks


def split_link(link: str, notices: Notices) -> dict[str, str]:
    """The tidied names and values of a query string or URL."""
    if not isinstance(link, str):
        raise DunlabError(f"A link is text, not {quoted(link)}.")
    if len(link) > LONGEST_LINK:
        raise DunlabError(f"A link has at most {LONGEST_LINK:,} characters, not {len(link):,}.")
    address, mark, query = link.partition("?")
    if not mark or "=" in address:
        query = link
    # A "#" ends the query, except where it starts a colour or the entity for "&".
    query = re.split(r"(?<![=&])#", re.sub("&#(38|x26);", "&", query), maxsplit=1)[0]
    return _tidy_fields(parse_qsl(query, keep_blank_values=True) if "=" in query else [], notices)


def _tidy_fields(pairs: Iterable[tuple[str, str]], notices: Notices) -> dict[str, str]:
    """Undo `&amp;`, spaces, capitals, trailing punctuation and repeats."""
    tidied = [(_tidy_name(name), value.strip()) for name, value in pairs]
    tidied = [(name, value) for name, value in tidied if name.strip(_TRAILING)]
    if tidied:
        name, value = tidied[-1]
        bare = value.rstrip(_TRAILING) or value
        tidied[-1] = name, bare
        could_be_a_word = name in ("seed", "seeds", "pins") and not _ENDS_IN_NUMBER.search(bare)
        if bare != value and could_be_a_word:
            notices.remarks.append(f"The link ends in {quoted(value)}, read as {quoted(bare)}.")
    fields: dict[str, str] = {}
    for name, value in tidied:
        if fields.get(name, value) != value:
            notices.remarks.append(
                f"The link gives {quoted(name)} more than once. The last, {quoted(value)}, counts."
            )
        fields[name] = value
    return fields


def _tidy_name(name: str) -> str:
    # Markdown escapes underscores, and chat programs break long lines with zero-width spaces.
    name = re.sub(r"[\s\\\u200b]", "", name).lower().replace("-", "_")
    return re.sub(r"^\W*(amp;)*", "", name)


def read_recipe(fields: Mapping[str, str], notices: Notices) -> Recipe:
    """Take every good value, and note each bad or unknown one."""
    _check_version(fields.get("v", "1"), notices)
    try:
        recipe = Recipe.of(fields.get("generator", DEFAULT_GENERATOR).lower())
    except DunlabError as error:
        notices.faults.append(f"In the link, {error}")
        recipe = Recipe.of(DEFAULT_GENERATOR)
    for name, text in fields.items():
        if name in ("v", "generator") or name in VIEW_NAMES or "." in name:
            continue
        try:
            recipe = recipe.replace(**{name: text})
        except DunlabError as error:
            if name in recipe.params or name == "seed":
                notices.faults.append(f"In the link, {str(error)[0].lower()}{str(error)[1:]}")
            else:
                notices.remarks.append(f"Part of the link was passed over. {error}")
    if _looks_cut_short(fields, recipe):
        notices.remarks.append(
            "The link seems to have been cut short. The settings that it lacks took their "
            "defaults, so this may not be the level that was sent."
        )
    return recipe


def _looks_cut_short(fields: Mapping[str, str], recipe: Recipe) -> bool:
    """Whether the link starts as dunlab writes one, and stops before a setting that all have."""
    written = list(recipe_fields(recipe))
    given = [name for name in fields if name in written]
    is_a_start = len(given) > 2 and given == written[: len(given)]
    return "v" in fields and is_a_start and "theme" not in given


def _check_version(text: str, notices: Notices) -> None:
    if not re.fullmatch("[1-9][0-9]{0,5}", text):
        notices.faults.append(f"In the link, v must be a format version, not {quoted(text)}.")
    elif int(text) > FORMAT_VERSION:
        notices.faults.append(
            f"This link is from a newer dunlab (format {text}; this one reads up to "
            f"{FORMAT_VERSION}). Update dunlab to see the level as it was made."
        )
