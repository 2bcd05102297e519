"""How many workers the engine takes, and when it starts and ends them."""

import io
import os
import subprocess
import sys
import threading

import pytest

import dunlab
from dunlab import Recipe
from dunlab.analysis import pools
from dunlab.analysis.calls import Call
from dunlab.analysis.engine import Engine
from dunlab.analysis.measuring import Slice
from dunlab.analysis.pools import default_workers
from tests.support.server import ROOT


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs Linux")
def test_only_the_cores_that_the_process_may_use_count():
    script = """
import os
os.cpu_count = lambda: 64
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
from dunlab.analysis.pools import default_workers
print(default_workers())
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).strip() == b"1"


@pytest.mark.parametrize(("quota", "workers"), [("50000", 1), ("200000", 2), ("max", 4)])
def test_a_containers_share_of_a_large_machine_counts(monkeypatch, quota, workers):
    file, exists = "/sys/fs/cgroup/cpu.max", os.path.exists
    monkeypatch.delenv("LOKY_MAX_CPU_COUNT", raising=False)
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: range(64), raising=False)
    monkeypatch.setattr(os.path, "exists", lambda path: path == file or exists(path))
    opened = {file: io.StringIO(f"{quota} 100000\n")}
    monkeypatch.setattr("loky.backend.context.open", opened.get, raising=False)
    assert default_workers.__wrapped__() == workers


_SCRIPT = """
import os, threading, psutil, dunlab
from dunlab.analysis import pools
pools._WORTH_FORKING = pools._WORTH_SPAWNING = 0
@dunlab.stat("Process")
def process(level): return os.getpid()
if {has_thread}:
    threading.Thread(target=threading.Event().wait, daemon=True).start()
one, two = (dunlab.survey("cave", range(300), workers=n) for n in (1, 2))
workers = set(two.process) - set(one.process)
print(one.drop(columns="process").equals(two.drop(columns="process")), bool(workers))
print(any(map(psutil.pid_exists, workers)))
"""


@pytest.mark.parametrize("has_thread", [False, True])
def test_long_work_goes_to_processes_which_stay_unless_they_were_forked(tmp_path, has_thread):
    (script := tmp_path / "no_main_guard.py").write_text(_SCRIPT.format(has_thread=has_thread))
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    said = subprocess.check_output([sys.executable, script], env=env, text=True).split()
    assert said == ["True", "True", str(has_thread or sys.platform != "linux")]


def test_a_plug_in_that_cannot_be_pickled_keeps_the_work_here(registries, monkeypatch):
    monkeypatch.setattr(pools, "_WORTH_FORKING", 0)
    monkeypatch.setattr(pools, "_WORTH_SPAWNING", 0)
    lock = threading.Lock()

    @dunlab.stat("Process")
    def process(level):
        with lock:
            return os.getpid()

    assert set(dunlab.survey("cave", range(99), workers=2).process) == {os.getpid()}


def test_slow_levels_go_one_at_a_time_and_short_jobs_share_a_batch():
    def batches(seconds_a_seed):
        engine = Engine(1)
        engine._seeds_done, engine._seconds_a_seed = 999, seconds_a_seed
        wholes = [Slice(Recipe.of("cave"), range(3), ["loops"], False)] * 2
        return [[len(each.seeds) for _, each in batch] for batch in engine._batches(wholes, 6)]

    assert batches(1) == [[1]] * 6
    assert batches(1e-4) == [[3, 3]]


def test_no_workers_start_until_a_batch_has_run_as_machine_code(monkeypatch):
    started = []
    monkeypatch.setattr(pools, "_forked", started.append)
    monkeypatch.setattr(pools, "_spawned", started.append)
    pool = pools.Pool(2)
    monkeypatch.setattr(pools.jit, "plain_seconds", lambda: 1.0)
    pool.start_if_worthwhile(Call(int), 1, 100)
    assert not started
    pool.start_if_worthwhile(Call(int), 1, 100)
    assert started == [2]
