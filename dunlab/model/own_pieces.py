"""A designer's own pieces. The `pieces` setting holds them as TOML, in one spelling:

[[pieces]]
name = "goblin"
where = "room"
least = 3
most = 6
letter = "G"
colour = "5fbf4a"
"""

import math
import re
import string
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import lru_cache, partial
from typing import Any, NamedTuple

import tomli_w

from dunlab.core.errors import DunlabError, either, quoted, suggestion
from dunlab.model.drawing import SOLID_GLYPHS
from dunlab.model.floor_choice import FLOOR_CHOICE
from dunlab.model.piece_tables import field_of, rows_in
from dunlab.model.pieces import MOST_OWN, PIECES, AnyKind, Faces, Kind, OwnKind, Piece
from dunlab.model.settings import Param, Value, Words, param, text_param
from dunlab.model.stats import COUNT_ENDING, STATS, count_name
from dunlab.model.tiles import MOST_LOCKS, Tile

LONGEST_NAME = 40
MOST_PLACED = 10_000
MOST_POINTS = 100_000  # in a weight, a cost or a budget
LARGEST_GROUP = 20
NO_LETTER = "*"  # for pieces that come after the letters have run out
TOKEN = "letter"  # the sprite that is a coloured disc with the letter on it
_LONGEST_TEXT, _LONGEST_NOTE = 64_000, 500
_DEEPEST = 10_000

PLACES = (
    *("anywhere", "room", "corridor", "wall", "corner", "dead end"),
    *("start", "exit", "main path", "side branch"),
)
_TAKEN_LETTERS = {
    **dict.fromkeys(SOLID_GLYPHS, "an obstacle"),
    **{piece.glyph: f"our {piece.kind}" for piece in PIECES.values()},
    **{
        chr(ord(piece.first_lock) + lock): f"the {piece.kind} of lock {lock + 1}"
        for piece in PIECES.values()
        for lock in range(MOST_LOCKS if piece.first_lock else 0)
    },
}
LETTERS = tuple(sorted(set(string.ascii_letters) - _TAKEN_LETTERS.keys()))
# Exports use these words for types and groups of their own.
_TAKEN_NAMES = {*Kind, *(tile.name.lower() for tile in Tile), "room", "corridor"}
# These became names of ours after links were made in which a designer's piece could have them.
_LATER_NAMES = {"one_way_door", "one_way_doors", "budget_spent", "budget_left", "clearance"}
_COLOURS = (
    *("5fbf4a", "f2994a", "56b4e9", "e86fa8", "f0e442", "9b7bf0"),
    *("2fc7a6", "e5533d", "f5f0e1", "a67c52", "4a6cf0", "b5d94a"),
)
_SPRITES = (TOKEN, *(kind.replace("_", " ") for kind in Kind))
DANGER, REWARD, AUTO = "danger", "reward", "auto"
_PARTS: dict[str, str] = {kind: REWARD for kind in Kind if PIECES[kind].is_loot}
_PARTS |= dict.fromkeys((Kind.MONSTER, Kind.SPAWNER, Kind.TRAP), DANGER)


def _tidy_line(name: str, given: object, longest: int = _LONGEST_NOTE) -> str:
    line = " ".join(given.split()) if isinstance(given, str) else ""
    if not isinstance(given, str) or len(line) > longest or not line.isprintable():
        raise DunlabError(
            f"{name} must be text of at most {longest} printable characters, not {quoted(given)}."
        )
    return line


def _tidy_where(name: str, given: object) -> str:
    """Text that names no kind of place is a tag."""
    return place_or_tag(_tidy_line(name, given, LONGEST_NAME))


def place_or_tag(where: str) -> str:
    place = where.strip().lower().replace("_", " ").replace("-", " ")
    return place if place in PLACES else where.strip()


def _tidy_group(name: str, given: object) -> str:
    found = re.fullmatch(r"(\d\d?)(?:\.0+)?(?: *(?:\.\.+|[-–…]|to) *(\d\d?))?", str(given).strip())
    low, high = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
    if not 1 <= low <= high <= LARGEST_GROUP:
        raise DunlabError(
            f"{name} must be a number from 1 to {LARGEST_GROUP} or a range such as 2..4, "
            f"not {quoted(given)}."
        )
    return f"{low}..{high}" if high > low else str(low)


_number = partial(param, low=0, high=MOST_PLACED)
_depth = partial(param, low=-_DEEPEST, high=_DEEPEST)
# All but the name and the letter are checked as settings are.
FIELDS: dict[str, Param] = {
    "name": param("", "Name", "Its kind in exports, and its name in rules."),
    "where": text_param("anywhere", "Where", "A kind of place, or a tag.", Words("", _tidy_where)),
    "least": _number(1, "Least", "With fewer than this, the level has a warning."),
    "most": _number(1, "Most", "The seed picks a number from the least to the most."),
    "weight": _number(0, "Weight", "How often the budget buys it. 0 is never.", high=MOST_POINTS),
    "cost": _number(1, "Cost", "What each takes from the budget.", high=MOST_POINTS),
    "group": text_param("1", "In groups of", "Such as 3 or 2..4.", Words("", _tidy_group)),
    "spacing": _number(0, "Spacing", "The fewest steps between two, or two groups.", high=1000),
    "min_depth": _depth(0, "From depth", "In areas from the start's, which is 0. -1 is the last."),
    "max_depth": _depth(-1, "To depth", "-1 is the deepest area, -2 the one before, and so on."),
    "blocks": param(False, "Blocks", "It stops a player, and never cuts off the way."),
    "letter": param("", "Letter", "On the map, in text and in drawings."),
    "colour": param("ffffff", "Colour", "Of its disc or its sprite."),
    "sprite": param(TOKEN, "Sprite", "Its letter on a disc, or one of ours.", choices=_SPRITES),
    "floors": text_param(
        "", "Floors", "Of a stack, such as last or 2..4. Empty for all.", FLOOR_CHOICE
    ),
    "counts_as": param(
        AUTO,
        "Counts as",
        "In the chart and the game master's key. Auto goes by its sprite, or makes it danger if it "
        "has a weight or a cost.",
        choices=(AUTO, DANGER, REWARD, "neither"),
    ),
    "note": text_param("", "Note", "For the game master's key.", Words("", _tidy_line)),
}


@dataclass(frozen=True)
class OwnPiece:
    name: str
    where: str = "anywhere"
    least: int = 1
    most: int = 1
    spacing: int = 0
    min_depth: int = 0
    max_depth: int = -1
    blocks: bool = False
    letter: str = ""
    colour: str = ""
    sprite: str = TOKEN
    floors: str = ""
    weight: int = 0
    cost: int = 1
    group: str = "1"
    counts_as: str = AUTO
    note: str = ""

    @property
    def row(self) -> dict[str, Value]:
        """Its fields as the setting holds them. Most that have their defaults are left out."""
        defaults: dict[str, object] = {name: each.default for name, each in FIELDS.items()}
        defaults |= dict.fromkeys(("where", "least", "most", "colour"))
        if self.weight:
            defaults |= {"least": 0, "most": MOST_PLACED}
        return {name: value for name in FIELDS if (value := getattr(self, name)) != defaults[name]}

    @property
    def part(self) -> str:
        """What it counts as: danger, reward or neither."""
        if self.counts_as != AUTO:
            return self.counts_as
        if self.sprite != TOKEN:
            return _PARTS.get(self.sprite, "neither")
        return DANGER if self.weight or self.cost > 1 else "neither"


Own = tuple[OwnPiece, ...]


@lru_cache(maxsize=64)
def kinds_of(own: Own) -> tuple[OwnKind, ...]:
    """The designer's pieces as kinds, each of which carries its own `Piece`."""
    kinds = tuple(OwnKind(each.name) for each in own)
    for place, (kind, each) in enumerate(zip(kinds, own, strict=True)):
        sprite = each.sprite.replace(" ", "_")
        faces = Faces.SOUTH if sprite == TOKEN else PIECES[Kind(sprite)].faces
        kind.place = place
        kind.piece = Piece(
            kind, each.letter, f"#{each.colour}", sprite, faces=faces, blocks=each.blocks
        )
    return kinds


def all_kinds(own: Own) -> tuple[AnyKind, ...]:
    """Ours, and then the designer's."""
    return *Kind, *kinds_of(own)


def kinds_that_count_as(part: str, own: Own) -> list[AnyKind]:
    """The kinds that count as `DANGER`, or as `REWARD`: ours, and then the designer's."""
    theirs = (kind for kind, each in zip(kinds_of(own), own, strict=True) if each.part == part)
    return [*(kind for kind in Kind if _PARTS.get(kind) == part), *theirs]


class OwnRule(NamedTuple):
    """What generation needs to know of one of a designer's pieces."""

    name: str
    where: str
    least: int
    most: int
    spacing: int
    min_depth: int
    max_depth: int
    blocks: bool
    faces: int  # a value of `Faces`
    letter: str
    floors: str
    weight: int
    cost: int
    group: str
    counts_as: str  # Only a reward matters, as the budget gathers round it.


def own_rules(settings: Any) -> tuple[OwnRule, ...]:
    return _rules_in(settings.pieces)


@lru_cache(maxsize=64)
def _rules_in(text: str) -> tuple[OwnRule, ...]:
    own = read_pieces(text)
    rows = (
        asdict(each)
        | {"faces": int(kind.piece.faces), "counts_as": REWARD if each.part == REWARD else AUTO}
        for each, kind in zip(own, kinds_of(own), strict=True)
    )
    return tuple(OwnRule._make(row[name] for name in OwnRule._fields) for row in rows)


def own_stats(own: Own) -> list[str]:
    return [count_name(each.name) for each in own]


def write_pieces(own: Iterable[OwnPiece]) -> str:
    return "\n".join(map(_as_table, own))


@lru_cache(maxsize=1024)  # A survey of floors writes the same few for every floor.
def _as_table(piece: OwnPiece) -> str:
    return f"[[pieces]]\n{tomli_w.dumps(piece.row)}"


def tidy_pieces(name: str, given: object) -> str:
    text = write_pieces(read_pieces(given) if isinstance(given, str) else checked_pieces(given))
    read_pieces(text)  # Notes may have taken it past a limit.
    return text


@lru_cache(maxsize=64)
def read_pieces(text: str) -> Own:
    if len(text) > _LONGEST_TEXT:
        raise DunlabError(f"pieces can have {_LONGEST_TEXT:,} characters, not {len(text):,}.")
    return checked_pieces(rows_in(text, FIELDS.keys()))


def checked_pieces(given: object) -> Own:
    """The pieces in a list of dictionaries. Those with no letter or colour are given one."""
    rows = [given] if isinstance(given, Mapping) else given
    if not isinstance(rows, list | tuple):
        raise DunlabError(
            'pieces must be a list such as [{"name": "goblin", "least": 3, "most": 6}], '
            f"not {quoted(given)}."
        )
    if len(rows) > MOST_OWN:
        raise DunlabError(f"pieces can hold at most {MOST_OWN} kinds, not {len(rows):,}.")
    own = [_piece(number, row) for number, row in enumerate(rows, 1)]
    _check_apart(own)
    for place, each in enumerate(own):
        letter, colour = each.letter or _free_letter(each.name, own), each.colour
        used = [other.colour for other in own]
        own[place] = replace(each, letter=letter, colour=colour or min(_COLOURS, key=used.count))
    return tuple(own)


def _piece(number: int, row: object) -> OwnPiece:
    if not isinstance(row, Mapping):
        raise DunlabError(f'Piece {number} must be like {{"name": "goblin"}}, not {quoted(row)}.')
    values: dict[str, Any] = {}
    subject = f"Piece {number}"
    try:
        given = _by_field(row)
        values["name"] = _name(given.pop("name", ""))
        subject += f", {quoted(values['name'])}"
        values |= {field: _value(field, value) for field, value in given.items()}
        is_bought = bool(values.get("weight"))
        values.setdefault("least", 0 if "most" in values or is_bought else 1)
        values.setdefault("most", MOST_PLACED if is_bought else values["least"])
        piece = OwnPiece(**values)
        if is_bought and not piece.cost:
            raise DunlabError("with a weight, its cost must be at least 1.")
        if piece.least > piece.most:
            raise DunlabError(f"least is {piece.least}, which is more than most, {piece.most}.")
        low, high = piece.min_depth, piece.max_depth
        if low > high and (low < 0) == (high < 0):
            raise DunlabError(f"min_depth is {low}, which is deeper than max_depth, {high}.")
    except DunlabError as error:
        raise DunlabError(f"{subject}: {error}") from None
    return piece


def _by_field(row: Mapping[object, object]) -> dict[str, object]:
    """The row by the names of its fields, without the empty cells that a spreadsheet has."""
    given = {}
    for typed, value in row.items():
        if (field := field_of(typed)) not in FIELDS:
            hint = suggestion(field, FIELDS) or f" Use {either(FIELDS)}."
            raise DunlabError(f"there is no field called {quoted(typed)}.{hint}")
        is_blank = not value.strip() if isinstance(value, str) else value is None
        if not (is_blank or (isinstance(value, float) and math.isnan(value))):  # pandas has NaN.
            given[field] = value
    return given


def _name(given: object) -> str:
    name = " ".join(given.split()) if isinstance(given, str) else ""
    if not name or len(name) > LONGEST_NAME or not name.isprintable():
        found = f", not {quoted(given)}" if not isinstance(given, str) or name else ""
        raise DunlabError(f"it needs a name of 1 to {LONGEST_NAME} printable characters{found}.")
    stat = count_name(name)
    word = stat.removesuffix(COUNT_ENDING)
    if (word in _TAKEN_NAMES or word in STATS or stat in STATS) and word not in _LATER_NAMES:
        owner = "kinds" if word in _TAKEN_NAMES else "stats"
        raise DunlabError(
            f"{quoted(name)} is the name of one of dunlab's own {owner}. Choose another, such as "
            f"'my {word}'."
        )
    return name


def _value(field: str, given: object) -> Value:
    if field == "letter":
        letter = given.strip() if isinstance(given, str) else ""
        if letter not in (*LETTERS, NO_LETTER):
            owner = _TAKEN_LETTERS.get(letter) if letter.isalpha() else None
            why = f", which stands for {owner}" if owner else ""
            raise DunlabError(
                f"letter must be one of {''.join(LETTERS)}, not {quoted(given)}{why}."
            )
        return letter
    declared = replace(FIELDS[field], name=field)
    if declared.choices and isinstance(given, str):
        given = re.sub("[_-]", " ", given)
    if declared.is_number and isinstance(given, bool):  # pydantic would take 0 or 1.
        raise DunlabError(f"{field} must be {declared.expects}, not true or false.")
    if declared.is_number and isinstance(given, str) and re.fullmatch(r"\d+[.,]\d{3}", given):
        raise DunlabError(f"{field} is {quoted(given)}. Write a whole number, with no separator.")
    return declared.checked(given)


def _check_apart(own: Sequence[OwnPiece]) -> None:
    first_with: dict[str, int] = {}
    for number, each in enumerate(own, 1):
        letter = each.letter.strip(NO_LETTER)
        for field, key in (("name", count_name(each.name)), ("letter", letter)):
            if key and (first := first_with.setdefault(key, number)) != number:
                raise DunlabError(
                    f"Piece {number}, {quoted(each.name)}: its {field} is the same as that of "
                    f"piece {first}, {quoted(own[first - 1].name)}. Change one."
                )


def _free_letter(name: str, own: Sequence[OwnPiece]) -> str:
    """A letter that no piece has, taken from the name if possible."""
    free = set(LETTERS) - {each.letter for each in own}
    wanted = (case for letter in name for case in (letter.upper(), letter.lower()))
    return next((letter for letter in (*wanted, *LETTERS) if letter in free), NO_LETTER)
