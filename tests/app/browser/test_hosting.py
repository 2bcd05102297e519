"""`dunlab app` as a host runs it: with settings of their own, behind the manual's nginx."""

import re
import socket
from contextlib import contextmanager
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

import dunlab
from tests.support.pages import PATIENCE, settle, visit
from tests.support.server import HOST_NAME, NO_LOOK_UP, ROOT, dunlab_app_command, serve

EXAMPLE = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text("utf-8"), re.S)[1]


@pytest.fixture(scope="module")
def replica(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    (folder / ".streamlit").mkdir()
    (folder / ".streamlit/config.toml").write_text("[server]\nmaxUploadSize = 7")
    with serve(dunlab_app_command(), folder, {"PYTHONPATH": str(ROOT)}) as running:
        yield running


@pytest.fixture
def nginx(need, replica, tmp_path):
    """Runs an example, with only its ports changed."""
    program = need("nginx")

    def command(example, port):
        example = re.sub(r"127\.0\.0\.1:850\d", f"127.0.0.1:{replica.port}", example)
        example, count = re.subn(r"listen \d+;", f"listen 127.0.0.1:{port};", example)
        assert count == 1
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = " ".join(f"{kind}_temp_path {tmp_path / kind};" for kind in kinds)
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {tmp_path / 'pid'}; events {{}}\n"
            f"http {{ access_log off; {folders}\n{example} }}"
        )
        return [program, "-e", "stderr", "-c", str(tmp_path / "nginx.conf")]

    return lambda example: serve(lambda port: command(example, port))


@contextmanager
def websocket(proxy):
    """As a page at http://maps.test:PORT opens it."""
    site = f"{HOST_NAME}:{proxy.port}"
    with (
        socket.create_connection(("127.0.0.1", proxy.port)) as line,
        connect(f"ws://{site}/_stcore/stream", sock=line, origin=f"http://{site}") as opened,
    ):
        yield opened


def uploaded_bytes(server):
    with build_opener(ProxyHandler({})).open(f"{server.url}_stcore/metrics") as reply:
        return sum(map(int, re.findall(r'"UploadedFileManager".*} (\d+)', reply.read().decode())))


def upload(page, name, data):
    file = {"name": name, "mimeType": "text/plain", "buffer": data}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_text(re.compile(f"^{name}$|{name}. was not read")).first.wait_for()
    expect(page.get_by_test_id("stFileChip")).to_have_count(0, timeout=PATIENCE * 1000)
    settle(page)


def test_the_app_works_behind_nginx_under_a_name_with_a_port(browser, replica, nginx):
    with nginx(EXAMPLE) as proxy:
        page = visit(browser, f"http://{HOST_NAME}:{proxy.port}/?page=import", color_scheme="dark")
        expect(page.get_by_test_id("stFileUploader")).to_contain_text("7MB")  # The host's setting,
        expect(page.locator(".stApp")).to_have_css("background-color", "rgb(22, 21, 27)")  # ours.
        # It is over the 1 MB that nginx takes unless told otherwise.
        [data] = dunlab.export(dunlab.generate("cave"), "json").values()
        upload(page, "wide.json", data + b" " * 3_000_000)
        expect(page.get_by_role("heading", name="wide.json")).to_be_visible()
        page.context.close()
    assert NO_LOOK_UP not in replica.log


def test_uploads_are_freed_whether_read_or_refused(browser, replica):
    page = visit(browser, f"{replica.url}?page=import")
    for name, data in [
        ("a.txt", b"###\n#.#\n###"),
        ("b.png", b"\0" * 10**6),
        ("c.txt", b"#..\n#.#\n###"),
    ]:
        upload(page, name, data)
        assert uploaded_bytes(replica) == 0, name
    expect(page.get_by_role("heading", name="c.txt")).to_be_visible()
    page.context.close()


def test_a_host_header_without_the_port_is_refused_as_the_manual_says(replica, nginx):
    with nginx(EXAMPLE) as proxy, websocket(proxy):
        assert NO_LOOK_UP not in replica.log
    with (
        nginx(EXAMPLE.replace("$http_host", "$host")) as proxy,
        pytest.raises(InvalidStatus, match="403"),
        websocket(proxy),
    ):
        pass
    assert NO_LOOK_UP in replica.log
