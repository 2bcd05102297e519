"""A Streamlit server on loopback, and a Chromium to visit it."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]
HOST_NAME = "maps.test"  # To Chromium, it is loopback.
NO_LOOK_UP = "A look-up of this machine's address was held back."
_UNWANTED_FEATURES = (
    # Chromium would load parts of its own window for each visitor, in a third of a visit's time.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "InitialWebUI", "WebUIReloadButton"),
    *("PreloadTopChromeWebUI", "SpareRendererForSitePerProcess"),
    # Our list replaces Playwright's, which has these.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "ThirdPartyStoragePartitioning"),
    *("MediaRouter", "OptimizationHints", "NetworkTimeServiceQuerying", "PreconnectToSearch"),
    *("AimEnabled", "LensOverlay"),
)
_QUIET_CHROMIUM = (
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
    "--disable-features=" + ",".join(_UNWANTED_FEATURES),
    f"--host-resolver-rules=MAP {HOST_NAME} 127.0.0.1, MAP * ~NOTFOUND, "
    "EXCLUDE 127.0.0.1, EXCLUDE localhost",
)
# For a visitor from an unknown origin, Streamlit asks hosts outside for this machine's addresses.
# The `del` fails if those functions are renamed.
_STAY_INSIDE = f"""
from streamlit import net_util
del net_util.get_internal_ip, net_util.get_external_ip
net_util.get_internal_ip = net_util.get_external_ip = lambda: print({NO_LOOK_UP!r}, flush=True)
import runpy, sys
runpy.run_module(sys.argv.pop(1), run_name="__main__", alter_sys=True)
"""


@dataclass
class Server:
    port: int
    process: subprocess.Popen
    log_path: Path

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"

    @property
    def log(self):
        return self.log_path.read_text()

    def wait_until_idle(self, glance=0.5):
        """Until the work in the background, such as compiling, is over."""
        before = -1
        while (now := self._total(lambda each: sum(each.cpu_times()[:4]))) > before + 0.025:
            before = now
            time.sleep(glance)

    def memory_with_children(self):
        """Resident bytes. Libraries that the processes share are counted for each."""
        return self._total(lambda each: each.memory_info().rss)

    def _total(self, measure):
        total, server = 0, psutil.Process(self.process.pid)
        for process in (server, *server.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += measure(process)
        return total


def streamlit_command(script, python=sys.executable):
    def command(port):
        flags = ["--server.headless=true", "--server.address=127.0.0.1", f"--server.port={port}"]
        flags += ["--browser.gatherUsageStats=false"]
        return [str(python), "-c", _STAY_INSIDE, "streamlit", "run", str(script), *flags]

    return command


def dunlab_app_command(*flags):
    start = [sys.executable, "-c", _STAY_INSIDE, "dunlab", "app", "--no-browser"]
    return lambda port: [*start, "--address=127.0.0.1", f"--port={port}", *flags]


@contextmanager
def serve(command=None, cwd=ROOT, env=None):
    """Run `command(port)`, by default the checkout's app, until the block ends."""
    command = command or streamlit_command(ROOT / "streamlit_app.py")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w") as log:
        process = subprocess.Popen(
            command(port), cwd=cwd, env=os.environ | (env or {}), stdout=log, stderr=log
        )
        server = Server(port, process, Path(log.name))
        try:
            _wait_until_listening(server)
            yield server
        finally:
            process.kill()
            process.wait()


def _wait_until_listening(server):
    deadline = time.monotonic() + 120
    while server.process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", server.port)) == 0:
                return
        time.sleep(0.02)
    raise RuntimeError(f"The server did not start:\n{server.log}")


@contextmanager
def chromium(*flags):
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium")
    if not path:
        raise RuntimeError("chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=[*_QUIET_CHROMIUM, *flags])
        yield browser
        browser.close()
