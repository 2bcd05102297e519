from itertools import combinations

import numpy as np
import pytest

import dunlab
from dunlab import DunlabError, Entity, Kind
from dunlab.render.map_figure import draw_map
from dunlab.render.overlays import OVERLAYS, paint
from tests.support.levels import LOCKED_CAVE
from tests.support.rooms import room

CRYPT = dunlab.generate(LOCKED_CAVE)
HALLS = room(
    """
    #########
    #..##..##
    #......##
    #..###.##
    ####.#.##
    #########
    """,
    Entity(Kind.START, 1, 2),
    Entity(Kind.EXIT, 5, 2),
)


def assert_marks(level, overlay, picture):
    rows = ["".join(str(mark or ".") for mark in row) for row in paint(level, overlay).marks]
    assert rows[1:-1] == picture.split()


def labels(level, overlay):
    return [swatch.label for swatch in paint(level, overlay).swatches]


def test_regions_are_ranked_by_size():
    assert_marks(HALLS, "regions", ".11..11.. .111111.. .11...1.. ....2.1..")
    assert labels(HALLS, "regions") == ["Region 1 (14 tiles)", "Region 2 (1 tile)"]


def test_regions_are_those_before_repair():
    assert np.array_equal(paint(CRYPT, "regions").marks > 0, CRYPT.layout)
    assert labels(CRYPT, "regions")[-1].startswith(f"Regions 6 to {CRYPT.stats['regions_before']}")


def test_dug_and_filled_agree_with_the_stats():
    marks = paint(CRYPT, "repair").marks
    assert (marks == 1).sum() == CRYPT.stats["tiles_dug"] > 0
    assert (marks == 2).sum() == CRYPT.stats["tiles_filled"] > 0
    assert CRYPT.floor[marks == 1].all()


def test_rejected_obstacles_are_those_of_the_tutorial():
    level = dunlab.generate("arena", seed=12417, width=5, height=3, density=0.3)
    assert np.argwhere(paint(level, "rejected").marks).tolist() == [[0, 2], [0, 3]]


def test_distance_counts_steps_and_crosses_out_what_cannot_be_reached():
    assert_marks(HALLS, "distance", ".23..67.. .123456.. .23...7.. ....9.8..")
    assert labels(HALLS, "distance")[-2:] == ["7", "Out of reach (1 tile)"]


def test_the_route_joins_start_and_exit():
    assert_marks(HALLS, "route", "......... .11111... ......... .........")
    assert labels(CRYPT, "route") == [f"Main route ({CRYPT.stats['route_length']} steps)"]


def test_chokepoints_on_the_route_differ_from_the_rest():
    assert_marks(HALLS, "chokepoints", "......... ..11122.. ......2.. .........")


def test_tile_classes():
    assert_marks(HALLS, "classes", ".33..33.. .452244.. .33...2.. ....6.1..")


def test_overlays_are_offered_where_they_can_show_something():
    def missing(level):
        return {name for name, overlay in OVERLAYS.items() if not overlay.applies_to(level)}

    assert missing(CRYPT) == {"rejected"}
    assert missing(dunlab.generate("arena")) == {"repair"}
    assert missing(dunlab.generate("walker")) == missing(HALLS) == {"repair", "rejected"}


def test_an_unknown_overlay_is_named():
    with pytest.raises(DunlabError, match=r"overlay must be areas, .* not 'heat'"):
        paint(CRYPT, "heat")


@pytest.mark.parametrize("overlay", OVERLAYS)
def test_colours_differ_for_someone_who_cannot_tell_red_from_green(overlay):
    colours = np.array([swatch.colour for swatch in paint(CRYPT, overlay).swatches], float)
    seen = np.column_stack((colours[:, :2] @ (0.3, 0.7), colours[:, 2]))
    for one, other in combinations(seen, 2):
        assert np.linalg.norm(one - other) > 15, (one, other)


@pytest.mark.parametrize("size", [1, 16])
def test_a_marked_tile_takes_its_legend_colour_even_under_a_door(size):
    ends = Entity(Kind.START, 1, 1), Entity(Kind.EXIT, 4, 1)
    level = room("###### #....# ######", *ends, Entity(Kind.DOOR, 3, 1))
    [swatch] = paint(level, "route").swatches
    picture = draw_map(level, size, "route")
    for x in (2, 3):
        shown = picture[size : 2 * size, x * size : (x + 1) * size].mean(axis=(0, 1))
        assert np.abs(shown - swatch.colour).max() < 60
