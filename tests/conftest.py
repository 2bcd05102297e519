import os
import shutil
from contextlib import nullcontext

import pytest
from hypothesis import HealthCheck, settings

from dunlab.app.warm_up import warm_everything
from dunlab.core import jit
from dunlab.generators import GENERATORS
from dunlab.model.stats import STATS
from tests.support.pages import visit
from tests.support.server import ROOT, chromium, serve
from tests.support.slow_line import slow_line

_NO_SAMPLES = "there is no ../shared/samples folder"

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


def pytest_xdist_auto_num_workers(config):
    """The whole suite uses every core. Chosen tests run in this process, which starts sooner."""
    return 0 if config.args_source == pytest.Config.ArgsSource.ARGS else None


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """With DUNLAB_NO_SKIPS, as in CI, a skip fails. Only the samples, not being ours, may lack."""
    report = yield
    is_skip = report.skipped and not hasattr(report, "wasxfail")
    if is_skip and os.environ.get("DUNLAB_NO_SKIPS") and _NO_SAMPLES not in report.longrepr[-1]:
        report.outcome, report.longrepr = "failed", f"{report.longrepr[-1]} (DUNLAB_NO_SKIPS)"
    return report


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
    """The path of a program. Without it the test skips."""

    def find(program):
        return shutil.which(program) or pytest.skip(f"{program} is not installed")

    return find


@pytest.fixture(scope="session")
def samples():
    """Other people's map files, which are not kept in this repository."""
    folder = ROOT.parent / "shared" / "samples"
    if not folder.is_dir():
        pytest.skip(_NO_SAMPLES)
    return folder


@pytest.fixture(scope="session")
def browser(need):
    need("chromium")
    warm_everything()  # Or a page would wait for its server to compile.
    # A page is closed before its scripts could repay their optimising.
    with chromium("--js-flags=--no-opt --no-maglev", "--num-raster-threads=1") as running:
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


@pytest.fixture(params=["quick line", pytest.param("slow line", marks=pytest.mark.exhaustive)])
def open_on_any_line(request, browser, server):
    """Like `open_app`, but CI runs the test again with each message 0.3 s on its way."""
    is_slow = request.param == "slow line"
    with slow_line(server.port, 0.3) if is_slow else nullcontext(server.url) as url:
        yield lambda query="": visit(browser, f"{url}?{query}")
        for context in browser.contexts:
            context.close()
