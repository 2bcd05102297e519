"""A port adds nothing to a Godot 4 project's list of warnings."""

import os
import re
import subprocess

from dunlab import Recipe
from dunlab.generators import GENERATORS
from dunlab.recipes.stack import Stack
from tests.support.ports import source_of


def test_godot_4_warns_of_nothing_in_any_port(need, tmp_path):
    godot = need(os.environ.get("DUNLAB_GODOT4", "godot"))
    script = "extends SceneTree\nfunc _init():\n\tvar unused = 1\n"
    for number, recipe in enumerate(map(Recipe.of, GENERATORS)):
        stack = Stack.of(recipe, 3, {"width": 30}) if number % 2 else None
        _, source = source_of(recipe, "godot4-script", stack)
        (tmp_path / f"port{number}.gd").write_text(source)
        script += f'\tload("res://port{number}.gd").new()\n'
    (tmp_path / "main.gd").write_text(script + "\tquit()\n")
    (tmp_path / "project.godot").touch()
    command = [godot, "--headless", "--debug", "--path", tmp_path, "-s", "main.gd"]
    done = subprocess.run(command, input="", capture_output=True, text=True, timeout=120)
    # The script's own warning shows that warnings are printed.
    [warning] = re.findall(r"(?m)^.*(?:WARNING|ERROR).*", done.stdout + done.stderr)
    assert '"unused"' in warning
