"""Work for the app's workers to do, and a stand-in for a worker that runs in the test's process."""

import os
import time

import numpy as np

from dunlab.app.budget.worker import after_step, steps


class WorkerHere:
    """It sees what a test has patched. Each call takes `seconds`, by the budget's clock."""

    is_idle = True
    seconds = 0.0

    def run(self, call, watch):
        after_step.set(lambda: watch(0, 1))
        result = call()
        watch(self.seconds, 0)
        return result

    def memory(self):
        return 0

    def is_alive(self):
        return True

    def end(self):
        pass


def process_id(*_):
    return os.getpid()


def endless(*_):
    """One step, which tells the test that it has begun, and then no end."""
    for _ in steps([0]):
        pass
    while True:
        pass


def hoard(megabytes):
    held = np.ones(megabytes * 1_000_000, np.uint8)
    endless(held)


def wait_until(is_so, seconds=120):
    """For what another thread or process brings about, and signals in no other way."""
    deadline = time.monotonic() + seconds
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.01)
