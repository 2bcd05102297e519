"""When kernels are compiled, where they are kept, and what an edit or a damaged cache does."""

import os
import subprocess
import sys

import pytest

from dunlab.core.jit import COMPILING
from tests.support.server import ROOT

FILES = {
    "far.py": """
from typing import NamedTuple
from dunlab.core.jit import inner

BASE, UNUSED = 40, 0

class Pair(NamedTuple):
    first: int
    second: int

@inner
def base():
    "The docstring."
    return BASE
""",
    "sums.py": """
import far
from dunlab.core.jit import kernel

@kernel
def add(pair):
    return far.base() + pair.first

@kernel
def count_up(total, times):
    for _ in range(times):
        total[0] += 1
""",
}
# The lines that it prints are the answer, and how the kernel was come by.
ADD = """
import sys, far, sums
print(sums.add(far.Pair(first=2, second=0)))
stats = getattr(sums.add.marked.machine_code, "stats", None)
print("loaded" if stats.cache_hits else "compiled") if "numba" in sys.modules else print("plain")
"""
COMPILED, LOADED, PLAIN = (["42", how] for how in ("compiled", "loaded", "plain"))


@pytest.fixture
def start(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "temporary").mkdir()

    def run(code=ADD, compiles_first=True):
        environment = os.environ | {
            "PYTHONPATH": str(ROOT),
            "NUMBA_CACHE_DIR": str(tmp_path / "cache"),
            "TMPDIR": str(tmp_path / "temporary"),
            "NUMBA_DISABLE_JIT": "0",
            "DUNLAB_COMPILE_FIRST": str(int(compiles_first)),
        }
        command = [sys.executable, "-Bu", "-W", "error", "-c", code]
        options = {"cwd": tmp_path, "env": environment, "stderr": subprocess.STDOUT}
        return subprocess.check_output(command, text=True, timeout=120, **options).splitlines()

    return run


def edit(file, changes):
    text = file.read_text()
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    file.write_text(text)


def test_small_work_runs_without_numba_until_its_machine_code_is_in_the_cache(start):
    assert start(compiles_first=False) == PLAIN
    assert start() == COMPILED
    assert start(compiles_first=False) == LOADED


def test_large_work_says_that_it_compiles_and_is_done_once(start):
    code = """
import numpy as np, sums
from dunlab.core import jit
jit._seconds_left = 0.01
total = np.zeros(1, np.int64)
sums.count_up(total, 10**9)
print(total[0])
"""
    assert start(code, compiles_first=False) == [COMPILING, str(10**9)]


def test_only_an_edit_that_can_matter_recompiles(start, tmp_path):
    far = tmp_path / "far.py"
    assert start() == COMPILED
    edit(far, {"The docstring": "Another", "@inner": "# A comment.\n@inner", "40, 0": "40, 1"})
    edit(tmp_path / "sums.py", {"import far": "import far\n\n", "+= 1": "+= 2"})
    assert start() == LOADED
    edit(far, {"first: int\n    second: int": "second: int\n    first: int"})
    assert start() == COMPILED
    edit(far, {"40, 1": "50, 1"})
    assert start() == ["52", "compiled"]


def test_a_file_that_is_edited_after_its_import_does_not_spoil_the_cache(start, tmp_path):
    edited = FILES["far.py"].replace("return BASE", "return 0")
    assert start(f"import pathlib, far; pathlib.Path('far.py').write_text({edited!r})" + ADD) == (
        COMPILED
    )


def test_a_damaged_file_is_rebuilt(start, tmp_path):
    start()
    [file] = tmp_path.rglob("*.nbc")
    for damaged in (file.read_bytes()[:1000], b"cno_such_module\nname\n."):
        file.write_bytes(damaged)
        assert start() == COMPILED
    assert start() == LOADED


def test_with_an_unwritable_cache_nothing_is_left_anywhere(start, tmp_path):
    # Permissions do not stop root, but nobody can make a folder where a file stands.
    (tmp_path / "cache").touch()
    files = sorted(tmp_path.rglob("*"))
    assert start() == COMPILED
    assert sorted(tmp_path.rglob("*")) == files


@pytest.mark.skipif(sys.platform == "win32", reason="It has no limit on a file's size.")
def test_a_full_disk_only_loses_the_cache(start, tmp_path):
    fill = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    assert start(fill + ADD) == COMPILED
    assert not [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]


# Once the first answer is in, the server waits for the child's machine code, as a long call does.
SERVE = """
import time, far, sums
from dunlab.core import jit
jit.compile_in_background()
print(sums.add(far.Pair(first=1, second=0)), time.thread_time() > jit.thread_time())
jit.PLAIN_SECONDS = 0
"""


@pytest.mark.parametrize("is_writable", [True, False])
def test_a_server_answers_at_once_and_then_loads_what_its_child_compiles(
    start, tmp_path, is_writable
):
    if not is_writable:
        (tmp_path / "cache").touch()
    assert start(SERVE + ADD, compiles_first=False) == ["41 True", *LOADED]
    assert not list(tmp_path.rglob("requests-*")) + list(tmp_path.glob("temporary/*"))


def test_a_worker_waits_for_the_servers_child(start):
    code = f"""
import subprocess, sys
from dunlab.core import jit
jit.compile_in_background()
subprocess.run([sys.executable, "-c", {ADD!r}])
"""
    assert start(code, compiles_first=False) == LOADED


def test_a_server_whose_child_dies_compiles_for_itself(start):
    code = """
import sys
from dunlab.core import jit
sys.executable, jit.PLAIN_SECONDS = "no such program", 0
jit.compile_in_background()
"""
    assert start(code + ADD, compiles_first=False) == [COMPILING, *COMPILED]


def test_the_child_ends_with_a_server_that_is_killed(start):
    # Left alone, this child would never end, and nor would the output that it shares.
    code = f"""
import os, pathlib, time
pathlib.Path("sitecustomize.py").write_text(
    "import time; time.monotonic = lambda: 0; open('started', 'w').close()"
)
{SERVE}
while not os.path.exists("started"):
    time.sleep(0.01)
os._exit(0)
"""
    assert start(code, compiles_first=False) == ["41 True"]
