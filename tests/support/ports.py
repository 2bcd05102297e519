"""Runs ports in the real engines, and says what they must print."""

import base64
import json
import os
import re
import struct
import subprocess
import textwrap
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import dunlab
from dunlab import Kind, Recipe
from dunlab.formats.ports import LANGUAGES, port
from dunlab.model.own_pieces import FIELDS, PLACES
from dunlab.model.settings import Aspect, Section
from dunlab.recipes.presets import PRESETS
from tests.support.server import chromium

HARNESSES = Path(__file__).parents[1] / "data" / "ports"
_IN_GODOT_4 = {
    'File.new()\n\tcases.open("res://cases.txt", File.READ)': (
        'FileAccess.open("res://cases.txt", FileAccess.READ)'
    ),
    "PoolStringArray": "PackedStringArray",
    "PackedStringArray(items).join(gap)": "gap.join(PackedStringArray(items))",
    "TYPE_REAL": "TYPE_FLOAT",
    "get_cellv(cell)": "get_cell_atlas_coords(cell).x",
    'connect("ready", self, "report")': "ready.connect(report)",
    "tile_get_texture(tile) != null": "get_source(0).has_tile(Vector2i(tile, 0))",
    "transform.xform(tile_map.map_to_world(tile_map.get_used_rect().end))": (
        "transform * Vector2(tile_map.get_used_rect().end * tile_map.tile_set.tile_size)"
    ),
}
# Each engine is the language that it runs, and the program if that is not the usual one.
ENGINES = [*LANGUAGES, "javascript in chromium"]
# Hundreds of recipes take minutes in the slower engines, so only CI runs them there.
ENGINES_FOR_MANY = [
    pytest.param(each, marks=[pytest.mark.exhaustive] * (each != "javascript")) for each in ENGINES
]
_CORES = {
    ".gd": re.compile(r"(?ms)^class _Core:\n(.*?)\n(?=# Example)"),
    ".cs": re.compile(r"(?ms)^    (static class Core \{.*^    \}\n)(?=\}\n)"),
    ".js": re.compile(r"(?ms)^(// ---- The primitives.*)\n(?=// Example)"),
}
PORTED_PRESETS = [preset.recipe for preset in PRESETS.values()]


def random_recipe(chooser, generator, seed):
    """Every ported setting varies, mostly within the range that gives a map worth comparing."""
    settings = {}
    for name, param in Recipe.of(generator).params.items():
        if param.aspect > Aspect.LAYOUT or param.section is Section.OWN:
            continue
        if param.choices or not param.is_number:
            settings[name] = chooser.choice(list(param.choices) or [True, False])
        elif param.is_share:
            settings[name] = round(chooser.uniform(0.15, 0.7), chooser.choice([2, 4, 9, 14, 17]))
        elif param.section is Section.SIZE:
            settings[name] = chooser.randint(6, 36)
        else:
            near = param.default + chooser.randint(-2, 2)
            settings[name] = min(max(near, param.low), param.high)
    return Recipe.of(generator, seed=seed, **settings)


def furniture(chooser):
    """Each setting is left alone, at an end of its range or in between."""
    values = {"furnishing": chooser.choice(["tiles", "areas", "areas"])}
    for name, param in Recipe.of("cave").params.items():
        if param.aspect is not Aspect.FURNITURE or not param.is_number:
            continue
        if param.section is Section.COUNTS:
            values[name] = chooser.choice([0, 1, 3, 9, 40, *[param.default] * 10])
        elif param.is_share:
            values[name] = chooser.choice([0, 1, chooser.random(), *[param.default] * 3])
        else:
            values[name] = chooser.choice([chooser.randint(0, min(param.high, 12)), param.default])
    return values | {"locks": chooser.randint(0, 5), "furnish": chooser.random() < 0.97}


def own_piece(chooser, number):
    least = chooser.choice([0, 1, 3, 8, 200])
    return {
        "name": f"thing {number}",
        "where": chooser.choice([*PLACES, "Prison", "storeroom"]),
        "least": least,
        "most": least + chooser.randint(0, 9),
        "spacing": chooser.choice([0, 0, 1, 2, 6]),
        "min_depth": chooser.choice([0, 0, 0, 1, 3, -2]),
        "max_depth": chooser.choice([-1, -1, -1, 9]),
        "blocks": chooser.random() < 0.5,
        "weight": (0, 3, 0, 1)[number % 4],
        "cost": 1 + number,
        "group": ("1", "2..4", "3")[(number + least) % 3],
        "sprite": chooser.choice(list(FIELDS["sprite"].choices)),
    }


def source_of(recipe, language, stack=None):
    [(name, content)] = port(recipe, language.split()[0], stack).items()
    return Path(name), content.decode()


def place_of(level, kind):
    return next(((item.x, item.y) for item in level.entities if item.kind is kind), (-1, -1))


def bits_of(number):
    return struct.unpack("q", struct.pack("d", number))[0]


def describe(level):
    """The line that the harnesses print. It ends with the bits of each fractional setting."""
    recipe = level.recipe
    # Each digit of the first grid is a tile, or for a surface its number and 3.
    shown = np.where(level.surface, level.surface + 3, level.tiles)
    grids = ("".join(map(str, grid.astype(int).ravel())) for grid in (shown, level.layout))
    bits = (
        bits_of(value)
        for name, value in recipe.values.items()
        if isinstance(value, float) and recipe.params[name].aspect <= Aspect.FURNITURE
    )
    ends = (*place_of(level, Kind.START), *place_of(level, Kind.EXIT))
    entities = (
        joined(":", each.kind, each.x, each.y, each.lock or 0, each.facing, each.look, +each.blocks)
        for each in level.entities
    )
    areas = (
        joined(":", area.id, area.kind, area.role, area.depth, area.size, *area.centre)
        + f":{joined(',', *area.neighbours)}:{joined(',', *area.locks)}:{joined(',', *area.tags)}"
        for area in level.areas
    )
    contents = (*entities, *areas, joined(",", *level.area_map.ravel().tolist()))
    return joined(" ", "map", level.width, level.height, *ends, *grids, *contents, "bits", *bits)


def joined(gap, *items):
    return gap.join(map(str, items))


def run(folder, *command):
    """The lines that a program prints. Godot idles after a script's error, so that ends it."""
    errors = []
    with (
        (folder / "printed.txt").open("w") as printed,
        subprocess.Popen(command, cwd=folder, stdout=printed, stderr=subprocess.PIPE) as program,
    ):
        for line in program.stderr:
            errors.append(line.decode())
            if "SCRIPT ERROR" in "".join(errors[-2:-1]):
                program.kill()
    output = (folder / "printed.txt").read_text(encoding="utf-8")
    assert program.returncode == 0, output[-2000:] + "".join(errors)
    assert "SCRIPT ERROR" not in "".join(errors), "".join(errors)
    return output.splitlines()


def run_godot(need, folder, language, harness):
    """Godot 4 is the program that DUNLAB_GODOT4 names, or else `godot`."""
    script = (HARNESSES / harness).read_text()
    if language == "godot3-script":
        command = [need("godot3-server")]
    else:
        command = [need(os.environ.get("DUNLAB_GODOT4", "godot")), "--headless"]
        for old, new in _IN_GODOT_4.items():
            script = script.replace(old, new)
    (folder / "project.godot").touch()
    (folder / harness).write_text(script)
    return run(folder, *command, "--path", folder, "-s", harness)


def run_mono(need, folder, harness):
    # C# 4 is older than any Unity's, and -checked is the strictest that a project can ask for.
    options = ("-langversion:4", "-checked+", "-warnaserror", "-warn:4", "-out:run.exe")
    run(folder, need("mcs"), *options, HARNESSES / harness, *folder.glob("*.cs"))
    return run(folder, need("mono"), "run.exe")


def _shared_cores(sources):
    """Each source without its core, with that core's place in the list of distinct cores.

    An engine then reads the thousands of lines that all of a generator's recipes share just once.
    """
    heads, cores = [], {}
    for name, source in sources:
        found = _CORES[name.suffix].search(source)
        head = source[: found.start()] + source[found.end() :]
        heads.append((head, cores.setdefault(found[1], len(cores))))
    return heads, list(cores)


def run_javascript(need, folder, engine, script, data=None):
    """What the default export of a module gives for the data, in Node or in Chromium."""
    address = f"data:text/javascript;base64,{base64.b64encode(script.encode()).decode()}"
    call = f"async (data) => (await import('{address}')).default(JSON.parse(data))"
    if engine.endswith("chromium"):
        need("chromium")
        # Playwright allows one driver in a thread, and the app's tests may have started theirs.
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(_in_chromium, call, json.dumps(data)).result()
    (folder / "data.json").write_text(json.dumps(data))
    read = "(await import('node:fs')).readFileSync('data.json')"
    (folder / "main.mjs").write_text(f"console.log(JSON.stringify(await ({call})({read})));")
    return json.loads("\n".join(run(folder, need("node"), "main.mjs")))


def _in_chromium(call, data):
    with chromium() as browser:
        return browser.new_page().evaluate(call, data)


def run_cases(need, folder, language, sources, cases):
    """Run all the cases in one process of the sources' engine, and return a line for each."""
    heads, cores = _shared_cores(sources)
    if language.startswith("javascript"):
        listed = [(index, kind, str(seed)) for index, kind, seed in cases]
        script = (HARNESSES / "run_cases.js").read_text()
        data = {"heads": heads, "cores": cores, "cases": listed}
        return run_javascript(need, folder, language, script, data)
    lines = (f"case{n}\t{sources[n][0].stem}\t{kind}\t{seed}\n" for n, kind, seed in cases)
    (folder / "cases.txt").write_text("".join(lines), encoding="utf-8")
    if language == "csharp":
        usings = "using System; using System.Collections.Generic; using System.Linq;"
        for index, core in enumerate(cores):
            (folder / f"core{index}.cs").write_text(f"namespace core{index} {{ {usings}\n{core}}}")
        for index, (head, core) in enumerate(heads):
            text = f"namespace case{index} {{ using Core = core{core}.Core;\n{head}}}\n"
            (folder / f"case{index}.cs").write_text(text)
        return run_mono(need, folder, "RunCases.cs")
    for index, core in enumerate(cores):
        (folder / f"core{index}.gd").write_text(textwrap.dedent(core))
    for index, (head, core) in enumerate(heads):
        (folder / f"case{index}").mkdir()
        text = head.replace(
            "\nenum Tile", f'\nconst _Core = preload("res://core{core}.gd")\nenum Tile', 1
        )
        (folder / f"case{index}" / sources[index][0]).write_text(text)
    output = run_godot(need, folder, language, "run_cases.gd")
    assert "finished, global stream untouched" in output
    return [line for line in output if line.startswith("map ")]


def assert_same_levels(need, folder, language, recipes, seed=None):
    """Each recipe's port gives the level that Python does, for its own seed or for that text."""
    sources = [source_of(recipe, language) for recipe in recipes]
    passed, changes = (("text", seed), {"seed": seed}) if seed else (("default", 0), {})
    cases = [(index, *passed) for index in range(len(recipes))]
    lines = run_cases(need, folder, language, sources, cases)
    for found, recipe in zip(lines, recipes, strict=True):
        assert found.split() == describe(dunlab.generate(recipe, **changes)).split(), recipe.link
