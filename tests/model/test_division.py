"""The kernels that divide a floor. In a picture, rooms are capitals and corridors small letters."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dunlab.areas import graph
from dunlab.areas.chambers import find_chambers
from dunlab.areas.division import divide
from dunlab.core.grid import cell_at, framed, unframed
from dunlab.core.regions import label_regions
from dunlab.core.walks import distances, trace_route
from tests.support.levels import mask

PICTURES = {
    "rooms and the halls between them": """
        ################
        #AAAAA####BBBB##
        #AAAAA####BBBB##
        #AAAAAccccBBBB##
        #AAAAA####BBBB##
        ###d#######e####
        ###d#######e####
        ##FFFF###GGGGGG#
        ##FFFFhhhGGGGGG#
        ##FFFF###GGGGGG#
        ####i#######i###
        ####iiiiiiiii###""",
    "a doorway is a corridor of one tile": """
        AAA#BBB
        AAAcBBB
        AAA#BBB""",
    "a wide corridor between wider rooms": """
        AAAAAA#####BBBBBB
        AAAAAAcccccBBBBBB
        AAAAAAcccccBBBBBB
        AAAAAAcccccBBBBBB
        AAAAAA#####BBBBBB
        AAAAAA#####BBBBBB""",
    "pillars do not divide a hall": """
        AAAAAAAAAAA
        AA#AA##AA#A
        AAAAA##AAAA
        AA#AAAAAA#A
        AAAAAAAAAAA""",
    "nor do close rows of them": """
        AAAAAAAAA
        A#A#A#A#A
        AAAAAAAAA
        AAAAAAAAA
        A#A#A#A#A
        AAAAAAAAA""",
    "an L is one room, and an alcove is part of it": """
        AAAA#A##
        AAAA#A##
        AAAAAAAA
        AAAAAAAA
        AAAAAAAA
        AAAAAAAA""",
    "a corridor ends at a fork, but not at a niche": """
        aaaaaaabbbb
        ##a###c####
        ######c####
        ######c####""",
    "a ring round one block is no room": """
        aaa
        a#a
        aaa""",
    "a long passage three wide is no room": """
        aaaaaaaaaaaaaaaaaaaa
        aaaaaaaaaaaaaaaaaaaa
        aaaaaaaaaaaaaaaaaaaa""",
    "no floor": "###",
}


def lettered(division, stride):
    return [
        "".join("#" if a < 0 else chr((65 if division.is_room[a] else 97) + a) for a in row)
        for row in unframed(division.area_of, stride)
    ]


def divided(floor, rooms=None):
    """The division and its stride. Rooms are found if none are given."""
    cells, stride = framed(floor), floor.shape[1] + 2
    numbers = find_chambers(cells, stride) if rooms is None else framed(rooms.astype(np.int32))
    return divide(cells, stride, numbers), stride


@pytest.mark.parametrize("picture", PICTURES.values(), ids=PICTURES)
def test_a_floor_divides_as_drawn(picture):
    assert lettered(*divided(mask(picture))) == picture.split()


def test_a_generators_rooms_are_kept_after_repair_has_cut_and_joined_them():
    picture = """
        AA#B###C
        AA#BdddC
        AA#B###C"""
    rooms = np.array([[7, 7, 7, 7, 0, 0, 0, 2]] * 3)
    assert lettered(*divided(mask(picture), rooms)) == picture.split()


def test_depth_and_role():
    picture = """
        AAA#BBB#CCC#D
        AAAeBBBfCCC##
        AAA#BBB#CCC##
        #####g#######
        ####HHH######
        ####HHH######
        ####HHH######"""
    division, stride = divided(mask(picture))
    start = cell_at(0, 0, stride)
    route = trace_route(distances(framed(mask(picture)), stride, start), stride, start + 10)
    found = graph.link(division, stride, start, start + 10, route)
    assert found.depth.tolist() == [0, 2, 4, -1, 1, 3, 3, 4]
    assert found.role.tolist() == [
        *(graph.START_AREA, graph.MAIN_PATH, graph.EXIT_AREA, graph.DEAD_END),
        *(graph.MAIN_PATH, graph.MAIN_PATH, graph.SIDE_BRANCH, graph.DEAD_END),
    ]


@given(st.integers(0, 10**6), st.integers(1, 30), st.floats(0.3, 1), st.booleans())
def test_any_floor_divides_into_whole_areas_that_know_what_they_touch(seed, side, share, has_rooms):
    random = np.random.default_rng(seed)
    floor = random.random((side, side + 3)) < share
    rooms = random.integers(0, 3, floor.shape) if has_rooms else None
    division, stride = divided(floor, rooms)
    found = graph.link(division, stride, 0, 0, np.zeros(0, np.int32))

    assert np.array_equal(division.area_of >= 0, framed(floor))
    for area in range(len(division.is_room)):
        cells = np.flatnonzero(division.area_of == area)
        assert len(label_regions(division.area_of == area, stride)[1]) == 2
        assert division.cells[slice(*division.first_cell[area : area + 2])].tolist() == list(cells)
        touched = {division.area_of[c + step] for c in cells for step in (1, -1, stride, -stride)}
        links = found.links[slice(*found.first_link[area : area + 2])]
        assert links.tolist() == sorted(touched - {area, -1})
