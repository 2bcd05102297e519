"""How many threads the engine takes, and how soon it lets go of them."""

import os
import subprocess
import sys
import threading
from types import SimpleNamespace

import pytest

from dunlab import Recipe
from dunlab.analysis.engine import Engine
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
