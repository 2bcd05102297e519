import io
import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageSequence

import dunlab
from dunlab import DunlabError, Kind, Recipe
from dunlab.app import budget
from dunlab.model import story as frames
from dunlab.model.story import Backdrop, Mark
from dunlab.recipes.presets import PRESETS
from dunlab.render.map_figure import draw_map
from dunlab.render.themes import THEMES
from dunlab.replay.backdrops import backdrop_cells
from dunlab.replay.gif import replay_gif
from dunlab.replay.marks import STYLES, mark_sprites
from dunlab.replay.painter import Painter
from dunlab.replay.recording import BACKDROP_BITS, record
from tests.support.levels import drawn_cave
from tests.support.pages import run_app

TUTORIAL_ARENA = {"seed": 12417, "width": 5, "height": 3, "density": 0.3}
CHUNKY_CAVE = {"seed": 7, "width": 40, "height": 30, "loops": 4, "kill": 3, "birth": 5}
CHUNKY_CAVE |= {"update": "together"}
SYMBOLS = {
    Mark.CENTRE: "@",
    Mark.TRIED: "?",
    Mark.REACHED: "~",
    Mark.CUT_OFF: "!",
    Mark.REJECTED: "x",
}


@st.composite
def recipes(draw, generators=("cave", "walker", "arena", "rooms", "maze")):
    generator = draw(st.sampled_from(generators))
    settings = {"width": draw(st.integers(3, 26)), "height": draw(st.integers(3, 26))}
    for name, param in Recipe.of(generator).params.items():
        is_left = name in settings or param.text or name.endswith(("colour", "height"))
        if is_left or draw(st.booleans()):
            continue
        if param.is_share:
            settings[name] = draw(st.integers(0, 20)) / 20
        elif param.is_number:
            settings[name] = draw(st.integers(int(param.low), int(min(param.high, 20))))
        else:
            settings[name] = draw(st.sampled_from(list(param.choices) or [True, False]))
    return Recipe.of(generator, seed=draw(st.integers(-1000, 1000)), **settings)


def scenes(level, chapter=None):
    """Each step's caption, floor and marks, while tiles are still plain floor or solid."""
    replay = record(level)
    return [
        (step.caption, backdrops == Backdrop.FLOOR, marks)
        for step, (backdrops, marks) in zip(replay.steps, replay.grids(), strict=True)
        if backdrops.max() < Backdrop.BARE and chapter in (None, step.chapter)
    ]


def drawing(floor, marks):
    letters = np.where(floor, ".", "#")
    for mark, symbol in SYMBOLS.items():
        letters[marks == mark] = symbol
    return ["".join(row) for row in letters]


def figures(caption):
    return [int(text.replace(",", "")) for text in re.findall(r"\d+(?:,\d{3})*", caption)]


@given(recipes())
def test_recording_changes_nothing_and_ends_on_the_level(recipe):
    level = dunlab.generate(recipe)
    replay = record(level)
    assert level == dunlab.generate(recipe)
    # This floor comes from the generator's own recording, and not from the level.
    assert np.array_equal(scenes(level)[-1][1], level.floor)
    painter = Painter(replay, 8)
    grids = list(replay.grids())
    for step in frames.sample(len(grids), 8):
        pixels = painter.paint(*grids[step])
    assert np.array_equal(pixels[..., :3], draw_map(level, 8))
    for step, (_, marks) in zip(replay.steps, grids, strict=True):
        assert step.caption.endswith(".")
        assert set(marks[marks > 0].tolist()) <= set(replay.legends[step.chapter])
    assert sum(step.seconds for step in replay.steps) < 90


@given(recipes(["cave"]))
def test_each_loop_is_the_map_with_that_many_loops_and_marks_what_changed(recipe):
    recipe = recipe.replace(connect="none")
    level = dunlab.generate(recipe)
    steps = scenes(level, "Noise") + scenes(level, "Loops")
    assert len(steps) == recipe.settings.loops + 1
    for loops, (_, floor, _) in enumerate(steps):
        assert np.array_equal(floor, dunlab.generate(recipe, loops=loops).layout)
    for (_, before, _), (caption, after, marks) in pairwise(steps):
        born, died = marks == Mark.BORN, marks == Mark.DIED
        assert np.array_equal(born, after & ~before)
        assert np.array_equal(died, before & ~after)
        assert figures(caption)[2:] == [born.sum(), died.sum(), after.sum()]


@pytest.mark.parametrize(
    ("preset", "chapters"),
    [
        ("Dungeon", ["Rooms", "Hallways", "Corridors", "Loops"]),
        ("Castle", ["Plots", "Rooms", "Hallways", "Corridors", "Loops"]),
        ("Sewers", ["Rooms", "Growing", "Braiding"]),
    ],
)
def test_rooms_and_mazes_mark_just_the_floor_that_each_step_adds(preset, chapters):
    level = dunlab.generate(PRESETS[preset].recipe)
    assert list(record(level).legends)[: len(chapters)] == chapters
    before = np.zeros_like(level.floor)
    for _, floor, marks in scenes(level):
        assert np.array_equal(floor, before | np.isin(marks, (Mark.BUILT, Mark.DUG)))
        assert not (before & (marks > 0)).any()
        before = floor
    assert np.array_equal(before, level.floor)


@pytest.mark.parametrize(
    ("connect", "stories"),
    [
        ("tunnel", ["pieces.", "Pockets of fewer than 12 tiles", "Tunnels join"]),
        ("largest", ["pieces.", "All but the largest"]),
        ("none", ["left apart"]),
    ],
)
def test_repair_is_told_as_the_stats_count_it(connect, stories):
    level = dunlab.generate("cave", connect=connect, min_region=12, **CHUNKY_CAVE)
    steps = scenes(level, "Repair")
    assert all(story in caption for story, (caption, _, _) in zip(stories, steps, strict=True))
    assert figures(steps[0][0]) == [level.stats["regions_before"]]
    largest = dunlab.generate(level.recipe, connect="largest").floor
    assert np.array_equal(steps[0][2] == Mark.LARGEST, largest)
    for mark, stat in ((Mark.DUG, "tiles_dug"), (Mark.FILLED, "tiles_filled")):
        assert sum((marks == mark).sum() for _, _, marks in steps) == level.stats[stat]


def test_maps_that_were_thrown_away_come_first():
    level = dunlab.generate("cave", seed=1, connect="reject")
    retries = scenes(level, "Retries")
    assert len(retries) == level.stats["connectivity_rejections"] > 1
    assert np.array_equal(retries[0][1], dunlab.generate("cave", seed=1).layout)
    assert all((marks == Mark.APART).any() for _, _, marks in retries)
    assert scenes(level, "Noise")[0][0].startswith(f"Try {len(retries) + 1}, noise")
    assert "in one piece" in scenes(level, "Repair")[0][0]


def test_when_every_try_fails_the_last_is_repaired():
    level = dunlab.generate("cave", connect="reject", density=0.3, loops=0, min_region=0)
    assert len(scenes(level, "Retries")) == 49
    first, second = (caption for caption, _, _ in scenes(level, "Repair"))
    assert "the last try" in first
    assert "Tunnels" in second


def test_walkers_move_one_tile_a_round_and_floor_appears_where_they_stood():
    level = dunlab.generate("walker", seed=1)
    steps = scenes(level)[:-1]
    living = [np.isin(marks, (Mark.WALKER, Mark.SPAWNED)) for _, _, marks in steps]
    alive = 1
    for (stood, stands), (before, after) in zip(pairwise(living), pairwise(steps), strict=True):
        caption, floor, marks = after
        assert np.array_equal(floor, before[1] | stood)
        for place in np.argwhere(stands):
            assert abs(np.argwhere(stood) - place).sum(axis=1).min() <= 1
        assert stood[marks == Mark.WALKER_DIED].all()
        _, walkers, spawned, died = figures(caption)[:4]
        alive += spawned - died
        assert walkers == alive >= stands.sum()
        assert (marks == Mark.SPAWNED).any() == (spawned > 0)
    assert sum((marks == Mark.WALKER_DIED).any() for _, _, marks in steps) > 10


def test_walkers_that_cannot_reach_the_goal_give_up():
    level = dunlab.generate("walker", turn_chance=0, spawn_chance=0)
    assert scenes(level)[-1][0].startswith("The walkers give up")


def test_the_tutorials_rejection_floods_from_the_centre_and_shows_what_is_cut_off():
    steps = scenes(dunlab.generate("arena", **TUTORIAL_ARENA))
    third = [(caption, drawing(*grids)) for caption, *grids in steps if "Attempt 3 " in caption]
    assert [picture for _, picture in third] == [
        ["...?.", "..@#.", "..#.."],
        ["..~?.", ".~@#.", "..#.."],
        [".~~?.", "~~@#.", ".~#.."],
        ["~~~?.", "~~@#.", "~~#.."],
        ["~~~?!", "~~@#!", "~~#!!"],
    ]
    assert third[-1][0] == "Attempt 3 at (3, 0) is rejected: the flood reached 8 of 12 open cells."
    assert steps[-1][0] == "Placed 2 of 4 obstacles in 4 attempts, with 2 rejections."
    assert drawing(*steps[-1][1:]) == ["..xx.", "..@#.", "..#.."]


@given(recipes(["arena"]))
def test_every_flood_bears_out_its_rejection(recipe):
    level = dunlab.generate(recipe, body_size=1, clump_size=1)
    steps = scenes(level)
    verdicts = [step for step in steps if "is rejected" in step[0]]
    assert len(verdicts) == min(level.stats["connectivity_rejections"], 125)
    for caption, floor, marks in verdicts:
        _, x, y, reached, total = figures(caption)
        assert level.rejected[y, x]
        assert reached < total == floor.sum()
        assert (marks == Mark.CUT_OFF).sum() == total - reached
    assert np.array_equal(steps[-1][2] == Mark.REJECTED, level.rejected)


def test_an_obstacle_that_cuts_nothing_off_is_rejected_for_its_gap():
    captions = [step[0] for step in scenes(dunlab.generate("arena", seed=1, body_size=2))]
    verdicts = {text.partition("is rejected: ")[2] for text in captions if "is rejected" in text}
    assert verdicts == {"it would leave too narrow a gap."}


def test_the_centre_is_passed_over_and_is_no_rejection():
    steps = scenes(dunlab.generate("arena", width=3, height=3, density=1, keep_connected=False))
    assert sum("(1, 1): passed over" in caption for caption, _, _ in steps) == 1
    assert steps[-1][0] == "Placed 8 of 9 obstacles in 9 attempts, with 0 rejections."


def test_every_entity_but_the_torches_is_pointed_out_once_as_it_appears():
    level = dunlab.generate("walker", seed=1, width=40, height=40, fill=0.25, locks=2)
    assert len({entity.kind for entity in level.entities}) >= 11
    assert any(entity.kind is Kind.KEY for entity in level.entities)
    shown, pointed_out = np.zeros(level.tiles.shape, bool), []
    for backdrops, marks in list(record(level).grids())[:-1]:
        assert np.array_equal((backdrops == Backdrop.UNLIT) & ~shown, marks == Mark.PLACED)
        shown = backdrops == Backdrop.UNLIT
        pointed_out += np.argwhere(marks == Mark.PLACED).tolist()
    assert sorted(pointed_out) == [[e.y, e.x] for e in level.entities if e.kind is not Kind.TORCH]


@pytest.mark.parametrize(
    ("generator", "settings"),
    [
        ("cave", {"loops": 20, "birth": 1, "kill": 0, "overpop": 2, "connect": "reject"}),
        ("walker", {"max_walkers": 64}),
        ("arena", {"density": 0.6, "top_up": True}),
    ],
)
def test_a_large_map_is_sampled_and_still_ends_on_the_level(generator, settings):
    level = dunlab.generate(generator, width=512, height=512, **settings)
    replay = record(level)
    assert 30 < len(replay.steps) < 260
    assert sum(step.changes.nbytes for step in replay.steps) < 35e6
    for backdrops, _ in replay.grids():
        if backdrops.max() < Backdrop.BARE:
            floor = backdrops == Backdrop.FLOOR
    assert np.array_equal(floor, level.floor)


def test_sampled_attempts_leave_none_out():
    level = dunlab.generate("arena", width=80, height=80, density=0.5)
    spans = [re.match(r"Attempts? ([\d,]+( to [\d,]+)?)", step[0]) for step in scenes(level)]
    spans = [figures(text) for text in dict.fromkeys(span[1] for span in spans if span)]
    assert any(len(span) == 2 for span in spans)
    assert [n for span in spans for n in range(span[0], span[-1] + 1)] == list(range(1, 3201))


def test_a_generator_without_a_story_still_has_a_replay():
    level = drawn_cave("##### #...# #####", furnish=False)
    _, floor, _ = scenes(level)[0]
    assert np.array_equal(floor, level.layout)


def test_a_loaded_map_has_no_replay():
    with pytest.raises(DunlabError, match="no replay"):
        record(replace(dunlab.generate("cave"), recipe=None))


def test_marks_have_a_label_fit_in_a_state_and_differ_in_shape():
    assert set(STYLES) == set(Mark) - {Mark.NONE}
    assert max(Backdrop) < 2**BACKDROP_BITS
    assert max(Mark) << BACKDROP_BITS < 256
    sprites = mark_sprites(16)
    levels = [dunlab.generate("cave", min_region=12, **CHUNKY_CAVE), dunlab.generate("walker")]
    for level in [*levels, dunlab.generate("arena", **TUTORIAL_ARENA)]:
        for legend in record(level).legends.values():
            outlines = {(sprites[mark, ..., :3].max(axis=2) < 40).tobytes() for mark in legend}
            assert len(outlines) == len(legend)


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("size", [2, 16])
def test_floor_is_clearly_lighter_than_what_is_solid(theme, size):
    level = dunlab.generate("arena", theme=theme)
    rock, floor, block = (
        backdrop_cells(level, backdrop, size)[..., :3].mean(axis=(1, 2, 3)) @ (0.3, 0.6, 0.1)
        for backdrop in (Backdrop.ROCK, Backdrop.FLOOR, Backdrop.BLOCK)
    )
    assert (floor - np.maximum(rock, block)).min() > 25


@pytest.mark.parametrize("generator", ["cave", "walker", "arena"])
def test_the_gif_plays_as_long_as_the_player_and_ends_on_the_level(generator):
    level = dunlab.generate(generator, seed="<b>*x*", width=36, height=12)
    replay = record(level)
    content = replay_gif(replay)
    gif = Image.open(io.BytesIO(content))
    assert gif.info["loop"] == 0
    assert dunlab.from_link(gif.info["comment"].decode()) == level
    durations, captions = [], set()
    for frame in ImageSequence.Iterator(gif):
        durations.append(frame.info["duration"])
        pixels = np.asarray(frame.convert("RGB"), int)
        captions.add(pixels[12 * 16 :].tobytes())
    assert len(captions) == len(durations) > 10
    expected = sum(step.seconds for step in replay.steps[:-1])
    assert sum(durations[:-1]) / 1000 == pytest.approx(expected, abs=0.1)
    # A frame with more than 255 new colours is reduced to that many.
    assert abs(pixels[: 12 * 16] - draw_map(level, 16)).max() <= 6
    assert content == replay_gif(record(level))


def test_the_largest_preset_plays_at_once():
    largest = max((preset.recipe for preset in PRESETS.values()), key=lambda recipe: recipe.tiles)
    app = run_app(f"{dunlab.generate(largest).link}&playground.view=replay")
    assert "Build it" not in [button.label for button in app.button]
    assert not app.error


def test_a_replay_over_the_budget_is_refused(monkeypatch):
    monkeypatch.setattr(budget, "most_seeds", lambda tiles, drawn: 2)
    app = run_app("generator=cave&playground.view=replay")
    assert "too large to replay" in app.error[0].value
