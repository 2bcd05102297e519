"""Maps from an example, held to a plain count of their windows."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import dunlab
from dunlab import DunlabError, Kind
from dunlab.core.grid import framed, unframed
from dunlab.generators import GENERATORS
from dunlab.generators.example import examples
from dunlab.generators.example.collapse import collapse
from dunlab.generators.example.presets import PRESETS
from dunlab.generators.example.story import story
from dunlab.generators.example.windows import ALONE, learn
from dunlab.model.story import carved
from tests.support.levels import drawings, floor_rows, mask, recipes, shown


def windows_of(floor, turns=False):
    views = [np.rot90(side, n) for side in (floor, floor.T) for n in range(4)] if turns else [floor]
    return {
        view[y : y + 3, x : x + 3].tobytes()
        for view in views
        for y in range(view.shape[0] - 2)
        for x in range(view.shape[1] - 2)
    }


def repeated(example):
    return np.pad(example, (0, 2), "wrap")


def departs(level):
    return any("departs from the example" in warning for warning in level.warnings)


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_never_departs_from_its_example(name):
    for seed in range(6):
        level = dunlab.generate("example", **{**PRESETS[name].values, "seed": seed})
        example = mask(level.recipe.values["example"])
        assert windows_of(level.layout) <= windows_of(example, turns=True), shown(level)
        assert not departs(level) and level.stats["route_length"] > 30


@given(recipes("example"))
def test_it_warns_just_when_it_departs_and_is_playable_whatever_the_example(recipe):
    level = dunlab.generate(recipe.replace(connect="tunnel"))
    example, layout = mask(recipe.values["example"]), level.layout
    if level.draft.is_cropped:
        example, layout = repeated(example), layout[1:-1, 1:-1]
    allowed = windows_of(example, recipe.values["turns"])
    assert departs(level) == (not windows_of(layout) <= allowed), shown(level)
    assert not level.layout[[0, -1]].any() and not level.layout[:, [0, -1]].any()
    if min(level.width, level.height) >= 4:
        assert {Kind.START, Kind.EXIT} <= {entity.kind for entity in level.entities}, shown(level)


WINDING = "..#..\n#.#.#\n#...#\n###.#\n....."
CROSSROADS = "###.####\n###.####\n........\n###.####\n###.####"


@pytest.mark.parametrize("example", [WINDING, CROSSROADS, CROSSROADS.replace("\n", "??\n")])
def test_an_example_whose_floor_runs_off_its_edge_gives_maps_like_itself(example):
    drawn = mask(example.replace("?", ""))
    levels = [dunlab.generate("example", seed=seed, example=example) for seed in range(12)]
    for level in levels:
        assert windows_of(level.layout[1:-1, 1:-1]) <= windows_of(repeated(drawn), turns=True)
        assert not departs(level) and level.stats["route_length"] > 40, shown(level)
    assert np.mean([level.floor.mean() for level in levels]) == pytest.approx(drawn.mean(), abs=0.1)
    assert len({level.layout.tobytes() for level in levels}) == len(levels)


def test_a_map_that_has_floor_or_a_walled_example_is_not_cropped():
    open_room = "\n".join(row[4:18] for row in examples.KEEP.split()[3:12])
    assert not dunlab.generate("example", example=open_room).draft.is_cropped
    thin = dunlab.generate("example", density=0, connect="largest")
    assert thin.floor.mean() < 0.1 and not thin.draft.is_cropped


def test_a_cropped_map_has_only_its_own_warnings_and_its_replay_ends_in_it():
    sealed = "?\n?###\n?#.#\n?###"
    level = dunlab.generate("example", example=CROSSROADS, drawing=sealed)
    assert level.draft.is_cropped and " ".join(level.warnings).count("is sealed off") == 1
    level = dunlab.generate("example", example=CROSSROADS, connect="reject")
    assert level.draft.is_cropped and level.warnings == ()
    *_, last = story(level, level.recipe.settings)
    assert np.array_equal(last.backdrops, carved(level.layout))


def test_without_turns_a_patch_keeps_its_direction():
    level = dunlab.generate(
        "example", example="######\n######\n##..##\n######\n######", turns=False
    )
    assert level.layout.any() and not (level.layout[1:] & level.layout[:-1]).any()


def test_density_changes_how_much_floor_there_is():
    thin, usual, thick = (
        dunlab.survey("example", range(20), density=density)["open_percent"].mean()
        for density in (0, 0.5, 1)
    )
    assert thin + 5 < usual < thick - 5


def collapsed(example, signs, seed):
    """The floor round those fixed tiles, and the number of contradictions."""
    windows = learn("\n".join(floor_rows(example)), True, ALONE, 100)
    stride = signs.shape[1] + 2
    result = collapse(windows, framed(signs == "."), framed(signs == "#"), stride, False, seed)
    return unframed(result.floor, stride), result.contradictions


def collapses(example, side, seeds):
    """For each seed: whether there was a contradiction, and whether the map departs."""
    nothing, allowed = np.full((side, side), "?"), windows_of(example, turns=True)
    results = (collapsed(example, nothing, seed) for seed in range(seeds))
    return {(count > 0, not windows_of(floor) <= allowed) for floor, count in results}


def test_a_contradiction_is_undone():
    assert collapses(mask(examples.TEMPLE), 128, 16) == {(False, False), (True, False)}


def test_contradictions_without_end_are_given_up():
    # Rings within rings are easy to start where they cannot be finished.
    rings = np.pad(mask("..... .###. .#.#. .###. ....."), 1)
    assert (True, True) in collapses(np.block([[rings, rings], [rings, ~rings]]), 20, 4)


@given(drawings("??#.", 8, 8), st.integers(0, 99))
def test_fixed_tiles_are_kept_whether_or_not_the_example_has_them(picture, seed):
    signs = np.pad([list(row) for row in picture.split()], 4, constant_values="?")
    floor, _ = collapsed(mask(examples.KEEP), signs, seed)
    assert floor[signs == "."].all() and not floor[signs == "#"].any(), floor_rows(floor)


def test_a_question_mark_teaches_nothing():
    known = dunlab.generate("example", example=examples.SEWERS)
    wider = examples.SEWERS.replace("#\n", "#???\n")
    assert (dunlab.generate("example", example=wider).layout == known.layout).all()


@pytest.mark.parametrize("example", ["", "..\n..", "###\n###\n###", "..?\n...\n..."])
def test_an_example_with_nothing_to_learn_is_refused(example):
    with pytest.raises(DunlabError, match="example needs at least 3 x 3 drawn tiles"):
        dunlab.generate("example", example=example)


def test_no_preset_hides_another_generators():
    names = [name for generator in GENERATORS.values() for name in generator.presets]
    assert len(names) == len(set(names))
