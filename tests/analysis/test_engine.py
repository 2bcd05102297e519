"""How many threads the engine takes, and how soon it lets go of them."""

import io
import os
import subprocess
import sys
import threading
from types import SimpleNamespace

import pytest

from dunlab import Recipe
from dunlab.analysis.engine import Engine, useful_threads
from tests.support.server import ROOT


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs Linux")
def test_only_the_cores_that_the_process_may_use_count():
    script = """
import os
os.cpu_count = lambda: 64
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
from dunlab.analysis.engine import useful_threads
print(useful_threads())
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).strip() == b"1"


@pytest.mark.parametrize(("quota", "threads"), [("50000", 1), ("200000", 2), ("max", 4)])
def test_a_containers_share_of_a_large_machine_counts(monkeypatch, quota, threads):
    file, exists = "/sys/fs/cgroup/cpu.max", os.path.exists
    monkeypatch.delenv("LOKY_MAX_CPU_COUNT", raising=False)
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: range(64), raising=False)
    monkeypatch.setattr(os.path, "exists", lambda path: path == file or exists(path))
    opened = {file: io.StringIO(f"{quota} 100000\n")}
    monkeypatch.setattr("loky.backend.context.open", opened.get, raising=False)
    assert useful_threads.__wrapped__() == threads


def test_abandoned_work_stops_in_the_middle_of_a_chunk(monkeypatch):
    built, is_begun, is_over = [], threading.Event(), []

    class Noted(threading.Event):
        def __init__(self):
            super().__init__()
            is_over.append(self)

    def pace(seeds):
        for seed in seeds:
            built.append(seed)
            is_begun.set()
            is_over[0].wait()
            yield seed

    def jobs():
        yield Recipe.of("cave"), range(200)
        is_begun.wait()
        raise KeyboardInterrupt

    monkeypatch.setattr("dunlab.analysis.engine.threading", SimpleNamespace(Event=Noted))
    with pytest.raises(KeyboardInterrupt):
        list(Engine(1, pace=pace).chunks(jobs(), ["loops"]))
    assert built == [0]
