"""Times one level from each port in its real engine: `python -m benchmarks.ports [CHECKOUT]`.

Given the path of another checkout, it also times that one's ports in Godot and Mono.
"""

import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import dunlab
from benchmarks import peers
from benchmarks.timing import Row, duration, report
from dunlab.formats.ports import LANGUAGES
from dunlab.generators import GENERATORS

_SIDE, _ROUNDS = 64, 3
_GODOTS = {
    "godot4-script": [os.environ.get("DUNLAB_GODOT4", "godot"), "--headless"],
    "godot3-script": ["godot3-server"],
}
_GDSCRIPT = """extends SceneTree
func _init():
    var level = load("res://FILE").new()
    for index in range(int(OS.get_environment("LEVELS"))):
        level.generate(index)
    print("made ", level.map_width)
    quit()
"""
_JAVASCRIPT = """import Dungeon from "./port.mjs";
const level = new Dungeon();
for (let index = 0; index < process.env.LEVELS; index++) level.generate(index);
console.log("made", level.mapWidth);
"""
_CSHARP = """static class Program { static void Main() {
    var level = new CLASS();
    int levels = int.Parse(System.Environment.GetEnvironmentVariable("LEVELS"));
    for (int index = 0; index < levels; index++) level.Generate(index);
    System.Console.WriteLine("made " + level.MapWidth);
} }
"""


def _processor_seconds(command: list[str], folder: Path, levels: int) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    environment = {**os.environ, "LEVELS": str(levels)}
    output = subprocess.check_output(
        command, cwd=folder, env=environment, stderr=subprocess.STDOUT, text=True, timeout=300
    )
    if f"made {_SIDE}" not in output:
        raise SystemExit(f"{command[0]} made no level:\n{output}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _write_port(checkout: Path, generator: str, language: str, folder: Path) -> Path:
    """The port as that checkout's command line writes it."""
    size = ("--width", str(_SIDE), "--height", str(_SIDE))
    command = ("generate", generator, *size, "--format", language, "--output", f"{folder}/")
    environment = {**os.environ, "PYTHONPATH": str(checkout)}
    subprocess.check_output(
        [sys.executable, "-m", "dunlab", *command], cwd=checkout, env=environment
    )
    [file] = folder.iterdir()
    return file


def _seconds_in_engine(checkout: Path, generator: str, language: str) -> float:
    """The mean over seeds from 1. A run of seed 0 alone takes out the engine's start."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        file = _write_port(checkout, generator, language, folder)
        if language == "csharp":
            (folder / "main.cs").write_text(_CSHARP.replace("CLASS", file.stem))
            subprocess.check_call(["mcs", "-optimize", "main.cs", file.name], cwd=folder)
            command, levels = ["mono", "main.exe"], 300
        elif language == "javascript":
            file.rename(folder / "port.mjs")
            (folder / "main.mjs").write_text(_JAVASCRIPT)
            command, levels = ["node", "main.mjs"], 1000
        else:
            (folder / "project.godot").touch()
            (folder / "main.gd").write_text(_GDSCRIPT.replace("FILE", file.name))
            command, levels = [*_GODOTS[language], "--path", name, "-s", "main.gd"], 30
        levels //= 10 if generator == "example" else 1
        many, one = (
            min(_processor_seconds(command, folder, count) for _ in range(_ROUNDS))
            for count in (levels + 1, 1)
        )
    return (many - one) / levels


def rows(other: Path | None) -> Iterator[Row]:
    here = Path(dunlab.__file__).parents[1]
    for generator in GENERATORS:
        for language in LANGUAGES:
            work, ours = f"{generator}, {language}", _seconds_in_engine(here, generator, language)
            if other and language != "javascript":
                theirs = _seconds_in_engine(other, generator, language)
                yield Row(
                    work, ours / theirs, at_most=1.5, details=(duration(ours), duration(theirs))
                )
            else:
                yield Row(work, 1000 * ours, unit=" ms")
    theirs, ours = peers.rot_and_port_cave_seconds(_SIDE)
    work = "a furnished cave in JavaScript, against rot.js's bare one"
    yield Row(work, ours / theirs, at_most=0.5, details=(duration(ours), duration(theirs)))


if __name__ == "__main__":
    checkout = Path(sys.argv[1]).resolve() if len(sys.argv) > 1 else None
    report(f"One {_SIDE} x {_SIDE} level", rows(checkout), ("this port", "against"))
