"""A user's matplotlibrc changes none of our files."""

import hashlib
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import matplotlib

import dunlab
from dunlab.cli import main
from dunlab.render.defaults import matplotlib_defaults
from dunlab.render.map_figure import draw_map

FORMATS = ("pdf", "svg", "png", "gm-pack", "contact-sheet", "uvtt", "tmx", "tileset-template")
MATPLOTLIBRC = """
figure.constrained_layout.use: True
font.family: serif
font.size: 30
font.style: italic
hatch.linewidth: 4
image.origin: lower
lines.markeredgewidth: 5
path.sketch: 3, 10, 2
pdf.compression: 0
pdf.fonttype: 42
savefig.bbox: tight
savefig.dpi: 33
savefig.facecolor: red
savefig.transparent: True
svg.fonttype: none
text.usetex: True
"""


def digests():
    level = dunlab.generate("rooms", seed=1, width=30, height=24, locks=1)
    files = {name: b"".join(dunlab.export(level, name).values()) for name in FORMATS}
    files["overlay"] = draw_map(level, 16, "solution").tobytes()
    with tempfile.TemporaryDirectory() as folder:
        picture = Path(folder, "survey.png")
        assert main(["survey", "cave", "--seeds", "0..9", "--picture", str(picture)]) == 0
        files["survey"] = picture.read_bytes()
    return {name: hashlib.sha256(file).hexdigest() for name, file in files.items()}


def test_a_matplotlibrc_changes_no_file(tmp_path):
    (tmp_path / "matplotlibrc").write_text(MATPLOTLIBRC)
    environment = os.environ | {"MATPLOTLIBRC": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, __file__], env=environment, text=True)
    assert json.loads(printed.splitlines()[-1]) == digests()


def test_the_users_settings_come_back_when_the_last_of_two_threads_has_drawn():
    first, second = matplotlib_defaults(), matplotlib_defaults()
    with matplotlib.rc_context({"font.size": 30}):
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        assert matplotlib.rcParams["font.size"] == 10
        second.__exit__(None, None, None)
        assert matplotlib.rcParams["font.size"] == 30


if __name__ == "__main__":
    print(json.dumps(digests()))
