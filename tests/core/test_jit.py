"""Where compiled kernels are kept, and what becomes of them when source or cache changes."""

import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import numba
import numpy as np
import pytest

import dunlab
from dunlab.core import code_cache, jit

# A package of our name with one small kernel, since compiling a whole cave takes seconds.
FILES = {
    "__init__.py": "",
    "core/__init__.py": "",
    "far.py": "BASE = 40\n",
    "near/__init__.py": "import dunlab.unrelated\n",
    "near/table.py": "from dunlab.far import (\n    BASE,\n)\nANSWER = BASE + 1\n",
    "unrelated.py": "",
    "sums.py": """
from dunlab.core.jit import kernel
from dunlab.near import table

@kernel
def add(number):
    return table.ANSWER + number
""",
}
ADD = "from dunlab.sums import add; print(add(1), sum(add.stats.cache_hits.values()))"
COMPILED, LOADED = ["42", "0"], ["42", "1"]


@pytest.fixture
def package(tmp_path):
    folder = tmp_path / "site" / "dunlab"
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    for module in (jit, code_cache):
        shutil.copy(module.__file__, folder / "core")
    return folder


@pytest.fixture
def start(package, tmp_path):
    def run(code=ADD, **variables):
        places = {"PYTHONPATH": package.parent, "NUMBA_CACHE_DIR": tmp_path / "cache"}
        places |= dict.fromkeys(("XDG_CACHE_HOME", "HOME"), tmp_path / "home")
        environment = {**os.environ, "NUMBA_DISABLE_JIT": "0", **places, **variables}
        command = [sys.executable, "-B", "-W", "error", "-c", code]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).split()

    return run


def test_a_kernel_is_kept_outside_the_package_until_source_that_it_uses_changes(package, start):
    files = sorted(package.rglob("*"))
    assert start() == COMPILED
    (package / "unrelated.py").write_text("# Another release.\n")
    assert start() == LOADED
    (package / "far.py").write_text("BASE = 50\n")
    assert start() == ["52", "0"]
    assert sorted(package.rglob("*")) == files


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_an_emptied_or_cut_file_is_rebuilt(start, tmp_path, suffix):
    start()
    for share_left in (0, 0.6):
        [file] = tmp_path.rglob(f"*.{suffix}")
        os.truncate(file, int(file.stat().st_size * share_left))
        assert start() == COMPILED
    assert start() == LOADED


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_file_that_unpickles_to_nonsense_is_rebuilt(start, tmp_path, suffix):
    start()
    [file] = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(pickle.dumps(numba.__version__) + b"cno_such_module\nname\n.")
    assert start() == COMPILED
    assert start() == LOADED


def test_with_an_unwritable_cache_nothing_is_kept_anywhere(start, tmp_path):
    # Permissions do not stop root, but nobody can make a folder where a file stands.
    (tmp_path / "cache").touch()
    files = sorted(tmp_path.rglob("*"))
    assert start() == COMPILED
    assert sorted(tmp_path.rglob("*")) == files


def test_nothing_is_kept_where_numba_would_fall_back_to(start, tmp_path):
    start()
    [index] = tmp_path.rglob("*.nbi")
    shutil.rmtree(index.parent)
    index.parent.touch()
    assert start() == COMPILED
    assert not list(tmp_path.rglob("*.nb?"))


@pytest.mark.skipif(sys.platform == "win32", reason="It has no limit on a file's size.")
def test_a_full_disk_only_loses_the_cache(start, tmp_path):
    fill = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)); "
    assert start(fill + ADD) == COMPILED
    assert not list(tmp_path.rglob("*.nb?"))


def test_other_users_of_numba_keep_their_own_folder(start, tmp_path):
    code = f"import numba; numba.config.CACHE_DIR = 'theirs'; {ADD}; print(numba.config.CACHE_DIR)"
    assert start(code) == [*COMPILED, "theirs"]
    assert not (tmp_path / "theirs").exists()


def test_a_carving_depends_on_the_stream_but_on_no_other_generator():
    top = Path(dunlab.__file__).parent
    sources = code_cache.sources_of(top / "generators/cave/carving.py")
    assert {top / "core/rng.py", top / "core/jit.py"} <= sources
    assert not {top / "__init__.py", top / "generators/arena/carving.py"} & sources


@pytest.mark.skipif(numba.config.DISABLE_JIT, reason="Nothing is compiled.")
def test_one_version_serves_constants_and_narrow_integers():
    @jit.subroutine
    def double(number):
        return 2 * number

    total = numba.njit(lambda numbers: double(1) + double(2) + double(numbers[0]))
    assert total(np.array([2**30], np.int32)) == 6 + 2**31
    assert double.signatures == [(numba.int64,)]
