import numpy as np
import pytest

import dunlab
from dunlab.app.components.stats.pacing_chart import pacing_table
from dunlab.measure.pacing import Pacing
from dunlab.render.map_figure import draw_map
from dunlab.render.overlays import paint
from tests.render.test_overlays import assert_marks, labels
from tests.support.levels import typed_level

VAULT = typed_level("""
    ###########
    #<..###...#
    #....A..m>#
    #...###...#
    ##.########
    ##....a####
    ###########""")


def test_areas_are_coloured_by_role_and_rooms_are_numbered():
    assert_marks(VAULT, "areas", ".111...222. .111333222. .111...222. ..5........ ..55555....")
    painting = paint(VAULT, "areas")
    assert [dot[:2] for dot in painting.dots] == [area.centre for area in VAULT.areas]
    assert [dot.text for dot in painting.dots] == ["1", "2", "", ""]
    marks, names = painting.names()
    assert names[marks[2, 8]] == "Room 2: exit, depth 2, behind lock 1 (area 1)"


def test_the_graph_has_a_line_for_each_border_and_keeps_to_a_mazes_passages():
    level = dunlab.generate("maze", seed=1, braid=0.5)
    lines = [line.astype(int) for line in paint(level, "areas").lines]
    joined = [sorted(level.area_map[y, x] for x, y in line[[0, -1]]) for line in lines]
    assert sorted(joined) == [[a.id, b] for a in level.areas for b in a.neighbours if a.id < b]
    for line in lines:
        assert level.floor[line[:, 1], line[:, 0]].all()
        assert (np.abs(np.diff(line, axis=0)).sum(axis=1) == 1).all()


def test_the_graph_is_drawn_on_top():
    picture = draw_map(VAULT, 16, "areas")
    assert picture[2 * 16 + 8, 3 * 16 + 8].min() > 200 > picture[16 + 8, 3 * 16 + 8].min()


def test_the_solution_shows_its_detour():
    assert labels(VAULT, "solution") == ["Solution (23 steps)", "Detour for keys (14 steps)"]
    marks = paint(VAULT, "solution").marks
    assert (marks[5, 2:7] == 2).all() and (marks[2, 3:10] == 1).all()
    assert labels(typed_level("<.A>a"), "solution") == ["No solution"]


def test_sight_is_from_the_start_or_from_a_tile():
    assert_marks(VAULT, "sight:6,5", "........... ........... ........... ........... ..11111....")
    assert labels(VAULT, "sight:1,2")[1] == "1 monster in sight"
    for nowhere in ("sight:0,0", "sight:99,99"):
        assert np.array_equal(paint(VAULT, nowhere).marks, paint(VAULT, "sight").marks)
        assert "is not floor" in labels(VAULT, nowhere)[0]


@pytest.mark.parametrize("overlay", ["areas", "solution", "sight"])
@pytest.mark.parametrize("picture", ["~~~ ~~~", "### #.# ###", "<#>"])
def test_a_map_with_next_to_no_floor_is_drawn(overlay, picture):
    level = typed_level(picture)
    assert draw_map(level, 16, overlay).shape == (16 * level.height, 16 * level.width, 3)


def test_the_chart_of_a_long_walk_keeps_its_peaks():
    danger = np.zeros(10_000, np.int32)
    danger[4321] = 7
    table = pacing_table(Pacing(danger, 0 * danger, []))
    assert len(table) <= 400
    assert table.loc[table["Danger"] == 7, "Step"].tolist() == [4300]
