import os
import shutil
from contextlib import nullcontext

import pytest
from hypothesis import HealthCheck, settings

from dunlab.core import jit
from dunlab.generators import GENERATORS
from dunlab.model.stats import STATS
from tests.support.pages import visit
from tests.support.server import ROOT, chromium, serve
from tests.support.slow_line import slow_line

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# The tests, and the programs that they start, run machine code unless they ask for plain Python.
os.environ["DUNLAB_COMPILE_FIRST"] = "1"
jit.compile_first()


@pytest.fixture
def registries(monkeypatch):
    """Takes back the generators and stats that a test adds or changes."""
    monkeypatch.setattr("dunlab.plugins.loading._files", {})
    before = dict(GENERATORS), dict(STATS)
    yield
    GENERATORS.reset(before[0])
    STATS.reset(before[1])


@pytest.fixture(scope="session")
def need():
    """The path of a program. Without it the test skips, except in CI, where it fails."""

    def find(program):
        path = shutil.which(program)
        if not path:
            stop = pytest.fail if os.environ.get("DUNLAB_NO_SKIPS") else pytest.skip
            stop(f"{program} is not installed")
        return path

    return find


@pytest.fixture(scope="session")
def samples():
    """Other people's map files, which are not kept in this repository."""
    folder = ROOT.parent / "shared" / "samples"
    if not folder.is_dir():
        pytest.skip("there is no ../shared/samples folder")
    return folder


@pytest.fixture(scope="session")
def browser(need):
    need("chromium")
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def server(browser):
    with serve() as running:
        yield running


@pytest.fixture
def open_app(browser, server):
    """Opens a query string in a new session. Takes `viewport` and Playwright's context options."""
    yield lambda query="", **options: visit(browser, f"{server.url}?{query.lstrip('?')}", **options)
    for context in browser.contexts:
        context.close()


@pytest.fixture(params=["quick line", "slow line"])
def open_on_any_line(request, browser, server):
    """Like `open_app`, but the test runs again with each message 0.3 s on its way."""
    is_slow = request.param == "slow line"
    with slow_line(server.port, 0.3) if is_slow else nullcontext(server.url) as url:
        yield lambda query="": visit(browser, f"{url}?{query}")
        for context in browser.contexts:
            context.close()
