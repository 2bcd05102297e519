"""Recipes as query strings, and back from whatever chat programs and people make of them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from dunlab.core.errors import DunlabError, quoted, whole_number
from dunlab.core.wording import uncapitalised
from dunlab.recipes.packing import unpacked
from dunlab.recipes.recipe import END_MARK, LINK_VERSION, Recipe, link_fields, recipe_fields
from dunlab.recipes.stack import Stack, read_ramp

LONGEST_LINK = 64_000  # characters, without the packed texts
# The largest drawing, example, vaults and pieces fit in this together, for settings A and B.
_LONGEST_WITH_TEXTS = 2_000_000
_PACKED_TEXT = re.compile(r"=z-[\w.-]+")
DEFAULT_GENERATOR = "cave"

# These, and any name with a dot in it, say what the app shows rather than what the level is.
VIEW_NAMES = frozenset({"page", "overlay", "seeds", "pins", "rules", "floors", "to", "on_floor"})
B_PREFIX = "b."
_TRAILING = ".,;:!?)]}>'\"`*’”… \t\r\n"
_ENDS_IN_NUMBER = re.compile(r"(^|[,.])\s?[+-]?[0-9]+$")
_CUT_SHORT = (
    "The link seems to have been cut short. The settings that it lacks took their defaults, so "
    "this may not be the level that was sent."
)

# Format 1 has no end mark. It names all the settings of its day, in this order.
_SIZE = "width height random_size min_width min_height"
_FINISH = """exit furnish alcove_rate door_rate door_spacing pool_rate spawner_rate
    monsters_per_spawner safe_distance torch_rate crate_rate locks theme"""
_FORMAT_1 = {
    "cave": f"""density loops kill birth {_SIZE} wall_corners overpop update connect min_region
        start {_FINISH}""",
    "walker": f"""fill turn_chance spawn_chance remove_chance {_SIZE} wall_corners max_walkers
        {_FINISH}""",
    "arena": f"""density keep_connected top_up {_SIZE} {_FINISH} obstacle_min_height
        obstacle_max_height front_colour back_colour""",
}


@dataclass
class Notices:
    """What a link's reader should be told."""

    faults: list[str] = field(default_factory=list)  # The level may not be the one meant.
    remarks: list[str] = field(default_factory=list)


class WholeLink(NamedTuple):
    recipe: Recipe
    remarks: list[str]
    stack: Stack | None
    on_floor: int | None  # None for a lone level, or for all the floors


def write_link(recipe: Recipe, view: Mapping[str, str] | None = None) -> str:
    return urlencode(link_fields(recipe, view))


def b_fields(a: Recipe, b: Recipe) -> dict[str, str]:
    """Settings B, for a link's view: how they differ from A, whose seed they share."""
    known = a.values if b.generator == a.generator else b.record.frozen_defaults
    fields = recipe_fields(b, known)
    return {B_PREFIX + name: text for name, text in fields.items() if name != "seed"}


def read_link(link: str) -> WholeLink:
    """What a query string or URL holds, and remarks on it. A bad value is an error."""
    notices = Notices()
    fields = split_link(link, notices)
    recipe = read_recipe(fields, notices)
    stack, on_floor = read_stack(recipe, fields, notices)
    if not fields.keys() & {"v", *recipe_fields(recipe)}:
        raise DunlabError(f"{quoted(link)} is not a dunlab link: it names no setting.")
    if notices.faults:
        cause = " The link seems to have been cut short." * (_CUT_SHORT in notices.remarks)
        raise DunlabError(notices.faults[0] + cause)
    return WholeLink(recipe, notices.remarks, stack, on_floor)


def split_link(link: str, notices: Notices) -> dict[str, str]:
    """The tidied names and values of a query string or URL."""
    if not isinstance(link, str):
        raise DunlabError(f"A link is text, not {quoted(link)}.")
    if len(link) > _LONGEST_WITH_TEXTS or len(_PACKED_TEXT.sub("", link)) > LONGEST_LINK:
        raise DunlabError(
            f"A link has at most {LONGEST_LINK:,} characters, or {_LONGEST_WITH_TEXTS:,} with its "
            f"drawings, vaults and pieces. This one has {len(link):,}."
        )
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
    # A cut through a name may leave the name of an earlier field, as `vaults` leaves `v`.
    if tidied and not tidied[-1][1] and tidied[-1][0] in dict(tidied[:-1]):
        tidied.pop()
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
    version = _version(fields, notices)
    if _is_cut_short(fields, version):
        notices.remarks.insert(0, _CUT_SHORT)
        *whole, (_, last_value) = fields.items()
        fields = fields if last_value else dict(whole)  # Half a name needs no notice of its own.
    return _read_settings(fields, version, notices)


def read_b(a: Recipe, fields: Mapping[str, str], notices: Notices) -> Recipe | None:
    """Settings B, if the link has them."""
    named = (name for name in fields if name.startswith(B_PREFIX))
    if not (given := {name.removeprefix(B_PREFIX): fields[name] for name in named}):
        return None
    if given.get("generator", a.generator).lower() == a.generator:
        given = recipe_fields(a) | given
    own = Notices()
    b = _read_settings(given, _version(fields, Notices()), own)
    notices.faults += [f"Settings B: {fault}" for fault in own.faults]
    notices.remarks += [f"Settings B: {remark}" for remark in own.remarks]
    return b


def read_stack(
    recipe: Recipe, fields: Mapping[str, str], notices: Notices
) -> tuple[Stack | None, int | None]:
    """The link's floors, with as much of their ramp as is good, and the one that it opens on."""
    if "floors" not in fields:
        return None, None
    stack, on_floor = None, None
    try:
        stack = Stack.of(recipe, fields["floors"])
        for name, text in read_ramp(fields.get("to", "")).items():
            try:
                stack = Stack.of(recipe, stack.count, {**dict(stack.to), name: text})
            except DunlabError as error:
                (notices.faults if name in recipe.params else notices.remarks).append(
                    f"Part of the link's to was passed over. {error}"
                )
        if "on_floor" in fields:
            on_floor = whole_number("on_floor", fields["on_floor"], 1, stack.count)
    except DunlabError as error:
        notices.faults.append(f"In the link, {uncapitalised(error)}")
    return stack, on_floor


def _read_settings(fields: Mapping[str, str], version: int, notices: Notices) -> Recipe:
    try:
        recipe = Recipe.of(fields.get("generator", DEFAULT_GENERATOR).lower())
    except DunlabError as error:
        notices.faults.append(f"In the link, {error}")
        recipe = Recipe.of(DEFAULT_GENERATOR)
    if version > 1 and recipe.record.origin:
        recipe = recipe.replace(**recipe.record.frozen_defaults)
    for name, text in fields.items():
        if name in ("v", "generator", *END_MARK) or name in VIEW_NAMES or "." in name:
            continue
        try:
            is_text = name in recipe.params and recipe.params[name].text
            recipe = recipe.replace(**{name: unpacked(name, text) if is_text else text})
        except DunlabError as error:
            if name in recipe.params or name == "seed":
                notices.faults.append(f"In the link, {uncapitalised(error)}")
            else:
                notices.remarks.append(f"Part of the link was passed over. {error}")
    return recipe


def _is_cut_short(fields: Mapping[str, str], version: int) -> bool:
    if version > 1:  # Words that follow a pasted link may have joined its last value.
        has_mark = all(fields.get(name, "").startswith(text) for name, text in END_MARK.items())
        return version == LINK_VERSION and not has_mark
    if fields.get("v") == "" and len(fields) == 1:
        return True
    generator = fields.get("generator", "").lower()
    written = ["generator", "seed", *_FORMAT_1.get(generator, "").split()]
    given = [name for name in fields if name in written]
    return "v" in fields and 2 < len(given) < len(written) and given == written[: len(given)]


def _version(fields: Mapping[str, str], notices: Notices) -> int:
    text = fields.get("v", "1")
    if not re.fullmatch("[1-9][0-9]{0,5}", text):
        notices.faults.append(f"In the link, v must be a format version, not {quoted(text)}.")
        return 1
    if int(text) > LINK_VERSION:
        notices.faults.append(
            f"This link is from a newer dunlab (format {text}; this one reads up to "
            f"{LINK_VERSION}). Update dunlab to see the level as it was made."
        )
    return int(text)
