"""What a new process loads, and where it keeps the compiled kernels."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import dunlab

# One small kernel stands for all, since compiling a whole cave takes seconds.
DRAW = """
from dunlab.core import rng
print(rng.draws(0, 1)[0], sum(rng._fill_with_draws.stats.cache_hits.values()))
"""
FIRST_DRAW = "881477183"


def run(code, folder, **variables):
    environment = {**os.environ, "PYTHONPATH": str(folder), "NUMBA_DISABLE_JIT": "0", **variables}
    command = [sys.executable, "-B", "-W", "error", "-c", code]
    return subprocess.check_output(command, cwd=folder, env=environment, text=True).split()


def test_making_a_level_loads_no_heavy_library():
    code = "import sys, dunlab; dunlab.from_link(dunlab.generate('cave').link); print(*sys.modules)"
    loaded = run(code, Path(dunlab.__file__).parent.parent)
    assert "dunlab.recipes.pipeline" in loaded
    assert not {"streamlit", "pandas", "matplotlib"}.intersection(loaded)


@pytest.fixture
def installed(tmp_path):
    """A folder with a copy of the package that has never run."""
    source, skipped = Path(dunlab.__file__).parent, shutil.ignore_patterns("__pycache__")
    return shutil.copytree(source, tmp_path / "site" / "dunlab", ignore=skipped).parent


def test_kernels_are_kept_outside_the_package_until_any_of_their_source_changes(installed):
    files, cache = sorted(installed.rglob("*")), str(installed.parent / "cache")
    assert run(DRAW, installed, NUMBA_CACHE_DIR=cache) == [FIRST_DRAW, "0"]
    assert run(DRAW, installed, NUMBA_CACHE_DIR=cache) == [FIRST_DRAW, "1"]
    assert sorted(installed.rglob("*")) == files
    with (installed / "dunlab" / "core" / "grid.py").open("a") as source:
        source.write("# Another release.\n")
    assert run(DRAW, installed, NUMBA_CACHE_DIR=cache) == [FIRST_DRAW, "0"]


def test_it_works_where_nothing_can_be_written(installed):
    # Permissions do not stop root, but nobody can make a folder where a file stands.
    for folder in [path for path in installed.rglob("*") if path.is_dir()]:
        (folder / "__pycache__").touch()
    blocked = str(installed / "dunlab" / "__pycache__")
    variables = dict.fromkeys(("NUMBA_CACHE_DIR", "XDG_CACHE_HOME", "HOME"), blocked)
    assert run(DRAW, installed, **variables) == [FIRST_DRAW, "0"]


def test_the_warm_up_leaves_nothing_for_a_first_view_to_compile():
    code = """
import gc
from numba.core.dispatcher import Dispatcher
from dunlab import generate
from dunlab.app.components.viewer import map_data
from dunlab.app.warm_up import warm_everything
from dunlab.recipes.presets import PRESETS

def versions():
    return sum(len(one.signatures) for one in gc.get_objects() if type(one) in kinds)

kinds = Dispatcher.__subclasses__()
warm_everything()
print(versions())
for preset in PRESETS.values():
    map_data(generate(preset.recipe), None)
print(versions())
"""
    warmed, used = run(code, Path(dunlab.__file__).parent.parent)
    assert int(warmed) == int(used) > 0
