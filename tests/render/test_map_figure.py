import gc
import io
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

import dunlab
from dunlab.render import scene
from dunlab.render.overlays import paint

LEVEL = dunlab.generate("cave", seed=2, width=31, height=19)


def read(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGBA"))


def saved(figure, format="png", **options):
    file = io.BytesIO()
    figure.savefig(file, format=format, **options)
    return file.getvalue()


@pytest.mark.parametrize("overlay", [None, "distance"])
def test_matplotlib_changes_no_pixel_of_the_art(overlay):
    figure, art = (
        dunlab.figure(LEVEL, overlay=overlay),
        scene.draw(LEVEL, 16, paint(LEVEL, overlay)),
    )
    assert isinstance(figure, Figure)
    for picture in (figure.pixels(), read(saved(figure)), read(figure._repr_png_())):
        assert np.array_equal(picture, art)


@pytest.mark.parametrize("size", [1, 3, 16, 48])
def test_the_png_export_is_the_figure(size):
    (file,) = dunlab.export(LEVEL, "png", tile_size=size).values()
    assert np.array_equal(read(file), read(saved(dunlab.figure(LEVEL, tile_size=size))))


def test_a_very_long_picture_is_drawn_to_its_end():
    level = dunlab.generate("arena", width=2048, height=3)
    assert np.array_equal(dunlab.figure(level, tile_size=33).pixels(), scene.draw(level, 33, None))


def test_savefig_takes_any_resolution_and_a_tight_box():
    figure = dunlab.figure(LEVEL)
    assert np.array_equal(read(saved(figure, dpi=2 * figure.dpi)), scene.draw(LEVEL, 32, None))
    assert read(saved(figure, dpi=100))[..., 3].all()
    padded = read(saved(figure, bbox_inches="tight", pad_inches=0.25))
    assert np.array_equal(padded[16:-16, 16:-16], figure.pixels())


@pytest.mark.parametrize(("format", "picture"), [("svg", b"<image"), ("pdf", b"/Subtype /Image")])
def test_vector_files_hold_the_map(format, picture):
    assert picture in saved(dunlab.figure(LEVEL, tile_size=4), format)


def test_threads_draw_their_own_maps():
    levels = [dunlab.generate("cave", seed=seed) for seed in range(16)]

    def draw(level):
        return dunlab.figure(level, tile_size=4).pixels().tobytes()

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(draw, levels)) == list(map(draw, levels))


def test_no_pixels_wait_for_the_garbage_collector():
    one_picture = dunlab.figure(LEVEL, tile_size=32).pixels().nbytes
    gc.disable()
    tracemalloc.start()
    try:
        figures = [dunlab.figure(LEVEL, tile_size=32) for _ in range(10)]
        for figure in figures:
            figure.pixels()
        assert tracemalloc.get_traced_memory()[0] < one_picture
        assert not any(hasattr(figure.canvas, "renderer") for figure in figures)
    finally:
        tracemalloc.stop()
        gc.enable()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"level": "cave"}, "draws a Level"),
        ({"level": LEVEL, "overlay": "rout"}, "overlay must be"),
        ({"level": LEVEL, "tile_size": 0}, "from 1 to 256"),
        ({"level": LEVEL, "tile_size": 2.5}, "whole number"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(dunlab.DunlabError, match=cause):
        dunlab.figure(**arguments)
