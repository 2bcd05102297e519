"""Try an installed dunlab away from the checkout: `python -m tests.installed PATH/TO/dunlab`."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from dunlab import generate
from dunlab.formats.exporting.registry import FORMATS
from tests.support.pages import settle, visit
from tests.support.server import chromium, serve


def try_commands(program, folder):
    def run(*arguments):
        return subprocess.check_output([program, *arguments], cwd=folder, text=True)

    level = generate("cave", seed=7)
    assert run("open", level.link) == run("generate", "cave", "--seed", "7")
    for name in FORMATS:
        run("generate", "cave", "--seed", "7", "--format", name, "--output", f"{name}/")
        assert any(path.stat().st_size for path in (folder / name).iterdir()), name
    [tiled_map] = (folder / "tmx").glob("*.tmx")
    stats = json.loads(run("measure", str(tiled_map), "--format", "json"))
    assert stats["route_length"] == level.stats["route_length"]

    rule, seeds = ("--rule", "route_length >= 20"), ("--seeds", "0..99")
    assert "of 100 seeds pass" in run("survey", "cave", *seeds, *rule)
    assert run("hunt", "cave", *seeds, *rule)
    assert run("paired", "cave", *seeds, *rule, "--change", "loops=3")
    assert run("sweep", "cave", *seeds, "--over", "density", "--stat", "route_length")
    assert run("tune", "cave", *rule)


def try_app(program, folder):
    with (
        serve(lambda port: [program, "app", "--no-browser", f"--port={port}"], folder) as server,
        chromium() as browser,
    ):
        page = visit(browser, server.url, color_scheme="dark")
        assert page.locator("img.dunlab-map").evaluate("image => image.naturalWidth") > 0
        background = page.locator(".stApp").evaluate("app => getComputedStyle(app).backgroundColor")
        assert background == "rgb(22, 21, 27)", "the theme is missing"
        for name in ("Replay", "Compare", "Survey", "Import"):
            page.get_by_role("radio", name=name).click()
            settle(page)


def package_files(program):
    [package] = Path(program).parents[1].glob("lib/*/site-packages/dunlab")
    return {path: path.stat().st_mtime for path in package.rglob("*")}


def main(program):
    before = package_files(program)
    with tempfile.TemporaryDirectory() as folder:
        try_commands(program, Path(folder))
        try_app(program, Path(folder))
    assert package_files(program) == before, "dunlab wrote into its own folder"
    print("The installed dunlab works, and writes nothing into its own folder.")


if __name__ == "__main__":
    main(sys.argv[1])
