import pytest

from dunlab.app.budget import turns
from tests.support.workers import WorkerHere


@pytest.fixture
def workers_here(monkeypatch):
    """The app's long work runs in this process, where a test can patch it."""
    monkeypatch.setattr(turns, "_QUEUE", turns._Queue())
    monkeypatch.setattr(turns, "Worker", WorkerHere)
    monkeypatch.setattr(WorkerHere, "seconds", 0.0)
    return WorkerHere
