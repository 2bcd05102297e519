"""Debian's Firefox, driven over WebDriver BiDi. Playwright drives only its own build of Firefox."""

import json
import re
import socket
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.support.pages import LAPTOP, PATIENCE

# `all` also looks inside components, each of which has a shadow root.
_HELPERS = """
const shadows = (root) => [...root.querySelectorAll("*")].flatMap((each) => each.shadowRoot ?? []);
const all = (css, root = document) =>
  [...root.querySelectorAll(css), ...shadows(root).flatMap((shadow) => all(css, shadow))];
const one = (css, text = "") =>
  all(css).find((each) => each.checkVisibility() && each.textContent.includes(text));
"""


class Tab:
    def __init__(self, connection, downloads):
        self._connection, self._ids, self.downloads = connection, count(), downloads
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.create", type="tab")["context"]
        self._send("browsingContext.setViewport", context=self._context, viewport=LAPTOP)

    def _send(self, method, **params):
        number = next(self._ids)
        self._connection.send(json.dumps({"id": number, "method": method, "params": params}))
        while (answer := json.loads(self._connection.recv(PATIENCE))).get("id") != number:
            pass
        assert answer["type"] == "success", answer
        return answer["result"]

    def go_to(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def evaluate(self, expression):
        """Its value must be fit for JSON."""
        script = (
            f"(async () => {{ {_HELPERS} return JSON.stringify(await ({expression}) ?? null) }})()"
        )
        target = {"context": self._context}
        outcome = self._send("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert outcome["type"] == "success", outcome
        return json.loads(outcome["result"]["value"])

    def wait_for(self, expression):
        return wait_until(lambda: self.evaluate(expression), expression)

    def click(self, css, text=""):
        """With the mouse, since the clipboard and downloads need a visitor's own click."""
        element = f"one({css!r}, {text!r})"
        self.wait_for(
            f"{element} && !document.getAnimations().some((each) => each.playState == 'running')"
        )
        self.evaluate(f"{element}.scrollIntoView({{ block: 'center', behavior: 'instant' }})")
        box = self.evaluate(f"{element}.getBoundingClientRect()")
        middle = {"x": int(box["x"] + box["width"] / 2), "y": int(box["y"] + box["height"] / 2)}
        presses = [{"type": step, "button": 0} for step in ("pointerDown", "pointerUp")]
        mouse = {
            "type": "pointer",
            "id": "mouse",
            "actions": [{"type": "pointerMove", **middle}, *presses],
        }
        self._send("input.performActions", context=self._context, actions=[mouse])


def wait_until(find, name):
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline, f"Waited in vain for {name}"
        time.sleep(0.05)
    return found


@contextmanager
def firefox(program, folder):
    """A tab in a new profile. All but loopback goes to a proxy port of ours, which refuses it."""
    downloads, log = folder / "downloads", folder / "log"
    downloads.mkdir()
    with socket.socket() as proxy, log.open("w") as output:
        proxy.bind(("127.0.0.1", 0))
        settings = {
            "network.proxy.type": 1,
            **{f"network.proxy.{kind}": "127.0.0.1" for kind in ("http", "ssl")},
            **{f"network.proxy.{kind}_port": proxy.getsockname()[1] for kind in ("http", "ssl")},
            "network.proxy.failover_direct": False,
            "network.proxy.allow_bypass": False,
            "network.dns.disabled": True,
            "dom.events.testing.asyncClipboard": True,  # So that a test may read the clipboard.
            "browser.download.folderList": 2,
            "browser.download.dir": str(downloads),
        }
        lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in settings.items())
        (folder / "user.js").write_text("\n".join(lines))
        command = [program, "--headless", "--profile", folder, "--remote-debugging-port=0"]
        with subprocess.Popen(command, stdout=output, stderr=output) as process:
            try:
                address = wait_until(lambda: re.search(r"ws://\S+\n", log.read_text()), "Firefox")
                with connect(f"{address[0].strip()}/session", max_size=None, proxy=None) as line:
                    yield Tab(line, downloads)
            finally:
                process.terminate()
