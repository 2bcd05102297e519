import io
import subprocess
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import dunlab
from dunlab.formats.tabletop.one_page import write_one_page
from dunlab.render.map_figure import draw_thumbnail
from dunlab.render.outlines import borders
from dunlab.render.sheets import contact_sheet
from tests.support.levels import LOCKED_CAVE
from tests.support.rooms import room

pytestmark = pytest.mark.filterwarnings("error::UserWarning")  # such as a missing glyph
SEEDS = ["$x$", r"$\nope$", "<b>*x*", "a--b&", "龍", "W" * 100]
CRYPT = dunlab.generate(LOCKED_CAVE)


@pytest.fixture
def read_pdf(need, tmp_path):
    def read(level, program, *options):
        (tmp_path / "page.pdf").write_bytes(write_one_page(level, "pdf"))
        command = [need(program), tmp_path / "page.pdf", *options]
        return subprocess.run(command, capture_output=True, check=True).stdout

    return read


@pytest.mark.parametrize("format", ["svg", "pdf"])
@pytest.mark.parametrize("side", [20, 500])
def test_the_same_level_gives_the_same_bytes_on_any_thread_and_day(format, side, monkeypatch):
    level = dunlab.generate("cave", width=side, height=side)
    first = write_one_page(level, format)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    with ThreadPoolExecutor(2) as threads:
        assert set(threads.map(write_one_page, [level] * 2, [format] * 2)) == {first}


@pytest.mark.parametrize("seed", SEEDS)
def test_an_svg_is_well_formed_and_carries_its_link(seed):
    level = dunlab.generate("arena", seed=seed)
    page = ElementTree.fromstring(write_one_page(level, "svg"))
    assert dunlab.from_link(page.findtext(".//{*}source")) == level
    ids = {element.get("id") for element in page.iter()}
    used = {use.get("{http://www.w3.org/1999/xlink}href")[1:] for use in page.findall(".//{*}use")}
    assert used
    assert used <= ids


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_a_pdf_shows_its_seed_as_typed_and_its_link(seed, read_pdf):
    level = dunlab.generate("arena", seed=seed)
    assert f"seed {seed}," in read_pdf(level, "pdftotext", "-").decode()
    assert level.link in read_pdf(level, "pdfinfo").decode()


def test_a_printed_plan_has_each_tile_in_its_place(read_pdf):
    level = dunlab.generate("arena", seed=3, density=0.3)
    page = np.asarray(Image.open(io.BytesIO(read_pdf(level, "pdftoppm", "-gray"))))
    # The plan's sides are the only ink that runs most of the way down the page.
    columns = ((page < 60).sum(axis=0) > 800).nonzero()[0]
    rows = (page[:, columns] < 60).all(axis=1).nonzero()[0]
    rows = rows[page[rows, columns[0] - 8] > 150]  # The rule under the scale reaches farther.
    plan = Image.fromarray(page[rows[0] : rows[-1], columns[0] : columns[-1]])
    is_blank = np.asarray(plan.resize((11, 11), Image.Resampling.NEAREST)) == 255
    for entity in level.entities:
        is_blank[entity.y, entity.x] = True
    assert np.array_equal(is_blank, level.floor)


def test_the_printed_legend_names_each_kind(read_pdf):
    words = read_pdf(CRYPT, "pdftotext", "-").decode().split()
    assert {entity.kind.capitalize() for entity in CRYPT.entities} <= set(words)


@pytest.mark.parametrize("format", ["svg", "pdf"])
def test_a_map_with_no_recipe_and_no_floor_still_makes_a_page(format):
    assert b"Imported map" in write_one_page(room("### ### ###"), format).replace(b"\0", b"")


def test_straight_walls_are_single_lines():
    lines = borders(room("##### #...# #...# #####").floor, np.not_equal).tolist()
    assert lines == [[[1, 1], [4, 1]], [[1, 3], [4, 3]], [[1, 1], [1, 3]], [[4, 1], [4, 3]]]


def test_a_contact_sheet_shows_every_map_untouched_and_lists_the_links():
    levels = [dunlab.generate(CRYPT.recipe, seed=seed) for seed in SEEDS]
    file = contact_sheet(levels)
    sheet = Image.open(io.BytesIO(file))
    assert [sheet.text[f"dunlab {n}"] for n in range(1, 7)] == [level.link for level in levels]
    for level in levels:
        picture = draw_thumbnail(level, 384)
        assert all(row.tobytes() in sheet.tobytes() for row in picture[::20])
    assert contact_sheet(levels) == file


def test_seeds_that_the_font_lacks_get_different_captions():
    one, other = (dunlab.generate("cave", seed=seed, density=0) for seed in "龍虎")
    sheets = (Image.open(io.BytesIO(contact_sheet([level]))).tobytes() for level in (one, other))
    assert len(set(sheets)) == 2
