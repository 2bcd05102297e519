"""Plays an exported project in Godot 4, by its keyboard."""

import json
import os
import re
import shutil
import subprocess

import dunlab
from dunlab.core.grid import x_of, y_of
from dunlab.measure.play import solution
from tests.support.ports import HARNESSES


def unpack(folder, levels, **options):
    for name, data in dunlab.export(levels, "godot4-project", **options).items():
        path = folder / name.partition("/")[2]
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def run_quietly(need, folder, *arguments):
    """Its output, which must hold no error and no warning."""
    godot = need(os.environ.get("DUNLAB_GODOT4", "godot"))
    home = {f"XDG_{each}_HOME": str(folder / ".home") for each in ("CONFIG", "DATA", "CACHE")}
    done = subprocess.run(
        [godot, "--headless", "--path", folder, *arguments],
        env=os.environ | home | {"GODOT_SILENCE_ROOT_WARNING": "1"},
        input="quit\n",  # to the debugger, which waits after an error
        capture_output=True,
        text=True,
        timeout=200,
    )
    log = done.stdout + done.stderr
    assert not re.search("WARNING|ERROR|Debugger Break", log), log[-4000:]
    assert done.returncode == 0, log[-4000:]
    return done.stdout


def open_project(need, folder, levels, **options):
    unpack(folder, levels, **options)
    run_quietly(need, folder, "--import")


def play(need, folder, plan):
    """What is seen after each step of the plan; see play.gd. `--debug` turns warnings on."""
    shutil.copy(HARNESSES / "play.gd", folder)
    (folder / "override.cfg").write_text('[autoload]\nPlay="*res://play.gd"\n')
    (folder / "plan.json").write_text(json.dumps(plan))
    output = run_quietly(need, folder, "--debug", "--fixed-fps", "60")
    seen = [json.loads(line[5:]) for line in output.splitlines() if line.startswith("seen ")]
    assert len(seen) == len(plan), output[-4000:]
    return seen


def solution_of(level):
    stride = level.draft.stride
    return [[x_of(cell, stride), y_of(cell, stride)] for cell in solution(level).tolist()]
