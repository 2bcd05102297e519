"""A port treats the settings that a game changes as Python does, errors included."""

import json
import re

import pytest

import dunlab
from dunlab import DunlabError, Recipe
from dunlab.formats.ports import LANGUAGES
from tests.support.ports import describe, run_cases, source_of

CAVE = Recipe.of("cave", width=30, height=20)
ACCEPTED = [
    {"width": 31, "loops": 3, "locks": 2},
    {"drawing": "???\n?<.\n", "vaults": "#.#\n#$#\n###\n"},
    {"pieces": [{"name": "goblin", "where": "room", "least": 3, "most": 6}]},
    {"pieces": [{"name": "goblin", "least": 2}]},
    {"pieces": [{"name": "goblin", "least": 3}]},
    {"pieces": [{"name": "goblin", "most": 4}]},
    {"pieces": [{"name": "goblin", "where": "Dead End"}]},
]
REFUSED = [
    ({"width": 2}, "width must be .*from 3 to"),
    ({"density": 1.5}, "density must be .*from 0(.0)? to 1"),
    ({"loops": -1}, "loops must be .*from 0 to 20"),
    ({"drawing": "#\u00e9"}, "drawing has '\u00e9'"),
    ({"pieces": [{"name": "bat", "least": 5, "most": 2}]}, "least is 5, which is more than most"),
    ({"pieces": [{"name": "bat", "weight": 1, "cost": 0}]}, "cost must be at least 1"),
    ({"pieces": [{"name": "bat"}, {"name": "bat"}]}, "same as another's"),
]


def changing(language, changes):
    """The code that makes those changes when a port's object is made."""
    pieces = changes.get("pieces", [])
    plain = {name: json.dumps(value) for name, value in changes.items() if name != "pieces"}
    if language == "csharp":
        lines = [f"{name.title()} = {value};" for name, value in plain.items()]
        for piece in pieces:
            fields = (f"{name.title()} = {json.dumps(value)}" for name, value in piece.items())
            lines.append(f"Pieces.Add(new OwnPiece {{ {', '.join(fields)} }});")
        return f"partial class DunlabCave {{ public DunlabCave() {{ {' '.join(lines)} }} }}\n"
    lines = [f"{name} = {value}" for name, value in plain.items()]
    lines += [f"pieces = {json.dumps(pieces)}"] * bool(pieces)
    if language == "javascript":
        return f"Dungeon = class extends Dungeon {{ {'; '.join(lines)} }};\n"
    return "func _init():\n" + "".join(f"\t{line}\n" for line in lines)


def run_changed(need, folder, language, endings):
    name, source = source_of(CAVE, language)
    sources = [(name, source + ending) for ending in endings]
    cases = [(index, "default", 0) for index in range(len(sources))]
    return run_cases(need, folder, language, sources, cases)


@pytest.mark.parametrize("language", LANGUAGES)
def test_changed_settings_give_pythons_level_or_a_clear_error(need, tmp_path, language):
    changes = ACCEPTED + [each for each, _ in REFUSED]
    lines = iter(run_changed(need, tmp_path, language, [changing(language, c) for c in changes]))
    for each in ACCEPTED:
        assert next(lines) == describe(dunlab.generate(CAVE, **each)), each
    for each, words in REFUSED:
        with pytest.raises(DunlabError):
            CAVE.replace(**each)
        assert re.search(f"(?i)^map refused: .*{words}", line := next(lines)), line


def test_a_choice_is_an_enum_in_c_sharp_and_the_inspectors_zeroed_piece_goes_anywhere(
    need, tmp_path
):
    ending = """partial class DunlabCave { public DunlabCave() {
        FurnishingMode = FurnishingChoice.Areas;
        Pieces.Add(new OwnPiece {
            Name = "bat", Where = "", Least = 9, Most = 9, LimitDepth = false, MaxDepth = 0
        });
    } }"""
    level = dunlab.generate(CAVE, furnishing="areas", pieces=[{"name": "bat", "least": 9}])
    assert run_changed(need, tmp_path, "csharp", [ending]) == [describe(level)]


@pytest.mark.parametrize("language", ["godot3-script", "godot4-script"])
def test_a_choice_is_an_enum_in_gdscript(need, tmp_path, language):
    ending = "func _init():\n\tfurnishing_mode = FurnishingChoice.AREAS\n"
    level = dunlab.generate(CAVE, furnishing="areas")
    assert run_changed(need, tmp_path, language, [ending]) == [describe(level)]
