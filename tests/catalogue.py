"""The catalogue of links and their levels. `python -m tests.catalogue [LINK...]` adds to it."""

import argparse
import hashlib
import tomllib
from pathlib import Path

import tomli_w

import dunlab
from dunlab.recipes.links import read_link, write_link
from dunlab.recipes.presets import PRESETS

PATH = Path(__file__).parent / "data" / "catalogue.toml"
# Any other kind is drawn as its initial.
_SIGNS = {"start": "<", "exit": ">", "door": "+", "chest": "$", "cage": "H", "manacles": "&"}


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
        "opens_as": level.link,
        "tiles": _digest(level.layout.tolist(), level.tiles.tolist()),
        "entities": _digest(entities),
        "looks": _digest(level.theme, level.looks.tolist(), level.heights.tolist()),
        "picture": _picture(level),
    }


def unlisted_presets():
    listed = {read_link(link)[0] for link in entries()}
    return [write_link(preset.recipe) for preset in PRESETS.values() if preset.recipe not in listed]


def add(link, with_picture=False):
    """Append an entry. One that is there already stays as it is."""
    if link in entries():
        return
    entry = describe(link)
    if entry["opens_as"] == link:
        del entry["opens_as"]
    if not with_picture:
        del entry["picture"]
    with PATH.open("a", encoding="utf-8", newline="\n") as file:
        file.write("\n" + tomli_w.dumps({link: entry}, multiline_strings=True))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("links", nargs="*", help="without any, the presets that are missing")
    parser.add_argument("--picture", action="store_true", help="also record the level as text")
    arguments = parser.parse_args()
    for new_link in arguments.links or unlisted_presets():
        add(new_link, arguments.picture)
