"""The catalogue of links and their levels. `python -m tests.catalogue [LINK...]` adds to it."""

import argparse
import hashlib
import tomllib
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import tomli_w

import dunlab
from dunlab.generators import GENERATORS
from dunlab.recipes.links import read_link, write_link
from dunlab.recipes.presets import PRESETS
from dunlab.recipes.recipe import END_MARK, LINK_VERSION, Recipe, recipe_fields

PATH = Path(__file__).parent / "data" / "catalogue.toml"
# Any other kind is drawn as its initial.
_SIGNS = {"start": "<", "exit": ">", "door": "+", "chest": "$", "cage": "H", "manacles": "&"}
_TEXTS = {
    "example": "######\n#...##\n#....#\n######",
    "plan": "Gate - Hub -A- Lair\nHub - Cell -> Gate\nHub -secret- Hoard\nCell: key A",
    "drawing": "??????\n?<..$?\n?####?",
    "drawing_floors": "2..last",
    "vaults": "#####\n#.$.#\n#...#\n##+##",
    "pieces": '[[pieces]]\nname = "goblin"\nwhere = "room"\nleast = 3\nmost = 6',
}


def entries():
    return tomllib.loads(PATH.read_text(encoding="utf-8"))


def _digest(*parts):
    """Of plain numbers and names, so that no array layout or inner code shows through."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _picture(level):
    """Not the text export, which may gain a heading or a sign while the catalogue cannot change."""
    rows = [["~.#O"[tile] for tile in row] for row in level.tiles.tolist()]
    for entity in level.entities:
        rows[entity.y][entity.x] = _SIGNS.get(entity.kind, entity.kind[0])
    return "".join("".join(row) + "\n" for row in rows)


def describe(link):
    level = dunlab.from_link(link)
    entities = sorted(
        (entity.y, entity.x, str(entity.kind), str(entity.facing), entity.look, entity.lock or 0)
        for entity in level.entities
    )
    return {
        "opens_as": urlencode({"v": LINK_VERSION, **recipe_fields(level.recipe), **END_MARK}),
        "tiles": _digest(level.layout.tolist(), level.tiles.tolist()),
        "entities": _digest(entities),
        "looks": _digest(level.theme, level.looks.tolist(), level.heights.tolist()),
        "places": _digest(level.surface.tolist(), [area.tags for area in level.areas]),
        "picture": _picture(level),
    }


def unlisted_presets():
    listed = {read_link(link)[0] for link in entries()}
    return [write_link(preset.recipe) for preset in PRESETS.values() if preset.recipe not in listed]


def unlisted_settings(generator):
    """Links that would pin each default, each choice, and some other value of each setting."""
    listed = {link: read_link(link)[0] for link in entries()}
    listed = {link: recipe for link, recipe in listed.items() if recipe.generator == generator}
    opened, plain = entries(), Recipe.of(generator)
    defaulted = set().union(
        *(_names(opened[link].get("opens_as", link)) - _names(link) for link in listed)
    )
    wanted = [] if defaulted >= plain.params.keys() else [plain.replace(seed=len(listed))]
    starts = (each.recipe for each in PRESETS.values() if each.recipe.generator == generator)
    start = next(starts, plain)
    for name, param in plain.params.items():
        if name in plain.record.unused:
            continue
        seen = {each.values[name] for each in (*listed.values(), *wanted) if each.is_active(name)}
        values = param.choices or (() if len(seen) > 1 else (param.default, _another(param)))
        needs = dict([param.needs] if param.needs else [])
        for other in needs.keys() & _TEXTS.keys():
            needs[other] = _TEXTS[other] if needs[other] else ""
        wanted += [start.replace(**needs, **{name: each}) for each in values if each not in seen]
    return [recipe.link for recipe in wanted]


def _names(link):
    return dict(parse_qsl(link, keep_blank_values=True)).keys()


def _another(param):
    if param.text:
        return _TEXTS[param.name]
    if not param.is_number:
        return not param.default if isinstance(param.default, bool) else "33aa77"
    stride = param.step * min(max((param.high - param.low) // param.step // 4, 1), 25)
    higher = param.default + stride
    return round(higher if higher <= param.high else max(param.default - stride, param.low), 6)


def add(link, with_picture=False):
    """Append an entry. One that is there already stays as it is."""
    if link in entries():
        return
    entry = describe(link)
    if not with_picture:
        del entry["picture"]
    with PATH.open("a", encoding="utf-8", newline="\n") as file:
        file.write("\n" + tomli_w.dumps({link: entry}, multiline_strings=True))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("links", nargs="*", help="without any, all that the tests ask for")
    parser.add_argument("--picture", action="store_true", help="also record the level as text")
    arguments = parser.parse_args()
    for new_link in arguments.links or unlisted_presets():
        add(new_link, arguments.picture)
    for name in () if arguments.links else GENERATORS:
        for new_link in unlisted_settings(name):
            add(new_link, arguments.picture)
