"""What a new process loads and compiles."""

import os
import subprocess
import sys
from pathlib import Path

import dunlab


def run(code, folder, **variables):
    environment = {**os.environ, "PYTHONPATH": str(folder), "NUMBA_DISABLE_JIT": "0", **variables}
    command = [sys.executable, "-B", "-W", "error", "-c", code]
    return subprocess.check_output(command, cwd=folder, env=environment, text=True).split()


def test_making_a_level_loads_no_heavy_library():
    code = "import sys, dunlab; dunlab.from_link(dunlab.generate('cave').link); print(*sys.modules)"
    loaded = run(code, Path(dunlab.__file__).parent.parent)
    assert "dunlab.recipes.pipeline" in loaded
    assert not {"streamlit", "pandas", "matplotlib"}.intersection(loaded)


def test_the_first_map_waits_for_neither_pandas_nor_pydantic():
    code = """
import sys
import dunlab.app.main, dunlab.app.pages.playground
from dunlab.app.components.maps.viewer import map_data
from dunlab.app.state.saved import first_recipe

map_data(dunlab.generate(first_recipe()), None)
print(*sys.modules)
"""
    loaded = run(code, Path(dunlab.__file__).parent.parent)
    assert "matplotlib" in loaded
    assert not {"pandas", "pydantic"}.intersection(loaded)


def test_the_warm_up_leaves_nothing_for_a_first_view_to_compile():
    code = """
from dunlab import generate
from dunlab.app.components.maps.viewer import map_data
from dunlab.app.warm_up import warm_everything
from dunlab.core.compiling import machine_code
from dunlab.recipes.presets import PRESETS

warm_everything()
machine_code.load_or_compile = lambda marked, kinds: print(marked.function.__name__)
for preset in PRESETS.values():
    map_data(generate(preset.recipe), None)
"""
    assert run(code, Path(dunlab.__file__).parent.parent) == []
