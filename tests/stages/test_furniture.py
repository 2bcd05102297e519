"""The furnishing guarantees, the checker that judges them, and what a change of rate may move."""

import inspect
import re
from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dunlab import Entity, Facing, Kind, Recipe, generate
from dunlab.recipes.presets import PRESETS
from tests.support import checker
from tests.support.checker import ALCOVE_PIECES, BLOCKING, cells, faults, flood, place_of, spots
from tests.support.drawn import broken_promises
from tests.support.levels import NUMBER_SEEDS, drawn_cave, drawn_level, recipes, shown, text_rows

BARE = dict.fromkeys(
    ("alcove_rate", "door_rate", "pool_rate", "spawner_rate", "torch_rate", "crate_rate"), 0
)
MAZES = [
    Recipe.of("cave", width=30, height=24, loops=0, min_region=2),
    Recipe.of("cave", width=30, height=24, connect="none"),
    Recipe.of("walker", turn_chance=0.15, fill=0.25),
    Recipe.of("arena", width=15, height=15, density=0.5, furnish=True),
    Recipe.of("arena", width=5, height=4, density=0.5, furnish=True),
]
RATES = st.sampled_from([0, 0.05, 0.3, 0.7, 1])
# Drawn freely, most settings give no floor or no corridor, so these make sure of crowded mazes.
crowded = st.builds(
    Recipe.replace,
    st.sampled_from(MAZES),
    seed=NUMBER_SEEDS,
    exit=st.sampled_from(["far", "random"]),
    locks=st.integers(1, 5),
    door_spacing=st.integers(0, 6),
    safe_distance=st.integers(0, 6),
    monsters_per_spawner=st.integers(0, 8),
    **dict.fromkeys(BARE, RATES),
)


@settings(max_examples=500)
@given(recipes() | crowded)
def test_the_guarantees_hold(recipe):
    level = generate(recipe)
    assert faults(level) == [], shown(level)


@pytest.mark.parametrize("name", PRESETS)
def test_the_guarantees_hold_for_the_presets(name):
    for seed in range(10):
        level = generate(PRESETS[name].recipe, seed=seed)
        # A vault's pieces stand where they were drawn, whatever the rules for placing ours.
        judge = broken_promises if level.recipe.values["vaults"] else faults
        assert judge(level) == [], shown(level)


def broken(picture, *extras, warnings=(), **changes):
    """A picture's entities and some more, passed off as a generator's work."""
    level = drawn_level(picture)
    drawn = [e for e in level.entities if picture.split()[e.y][e.x] != "."]
    return SimpleNamespace(
        tiles=level.tiles,
        layout=level.layout,
        surface=level.surface,
        entities=[*drawn, *extras],
        warnings=warnings,
        recipe=Recipe.of(changes.pop("generator", "cave"), **{"safe_distance": 0, **changes}),
    )


def door(x, lock=None):
    return Entity(Kind.DOOR, x, 0, Facing.WEST, lock=lock)


def key(x, lock):
    return Entity(Kind.KEY, x, 0, lock=lock)


@pytest.mark.parametrize(
    ("level", "fault"),
    [
        (broken("<.>", door(2)), "2 entities share"),
        (broken("<.>#", Entity(Kind.MONSTER, 3, 0)), "not on floor"),
        (broken("..>"), "0 starts"),
        (broken("<.."), "0 exits"),
        (broken("<x>"), "cuts off"),
        (broken("<>x$"), r"chest at \(3, 0\) cannot be touched"),
        (broken("<>#.$"), "outside the start's region"),
        (broken("<...>", door(1, 1)), "do not pair up"),
        (broken("<...>", door(1, 1), key(2, 1)), "key 1 cannot be collected"),
        (broken("..<..>", door(1, 1), door(3, 2), key(0, 2), key(4, 1)), "exit cannot be reached"),
        (broken("<...> .###. .....", door(2, 1), key(1, 1)), "seals nothing"),
        (broken("<.>", locks=1), "locks:' is missing"),
        (broken("###"), "no floor' is missing"),
        (broken("<>#", generator="walker", fill=0.9), "dug' is missing"),
        (broken("<...>", generator="arena"), "obstacles:' is missing"),
        (broken("<.>", warnings=["This map has no floor. Raise `density`."]), "is false"),
        (broken("<.>", warnings=["Something went wrong."]), "names no setting"),
        (broken("<!>"), "wrong kind of place"),
        (broken("<+>"), "faces the wrong way"),
        (broken("<...>", door(1), door(3), door_spacing=3), "too near another"),
        (broken("<%> ...", safe_distance=1), "too near the start"),
        (broken("<m>"), "far from any spawner"),
        (broken("<.>", door(1), furnish=False), "not asked for"),
    ],
)
def test_the_checker_catches_a_broken_level(level, fault):
    assert any(re.search(fault, found) for found in faults(level)), faults(level)


def test_the_checker_passes_a_sound_level_and_knows_nothing_of_dunlab():
    assert faults(broken("<....>", key(1, 1), door(2, 1), door(4), door_spacing=2, locks=1)) == []
    assert not re.search(r"(?m)^ *(from|import) (dunlab|tests)", inspect.getsource(checker))


def test_a_picture_of_places_and_facings():
    layout = """
        ###########
        #.....#####
        #.....#####
        #.........#
        ###.#######
        ###########
    """
    rates = BARE | {"alcove_rate": 1, "door_rate": 1, "torch_rate": 1, "door_spacing": 2}
    level = drawn_cave(layout, start="first", **rates)
    [piece] = [entity for entity in level.entities if entity.kind in ALCOVE_PIECES]
    assert (piece.x, piece.y, piece.facing) == (3, 4, "north")
    assert text_rows(level)[1:4] == ["#<!!!.#~~~~", "#!...!#####", "#.!.!!+.+>#"]
    assert [e.facing for e in level.entities if e.kind == "torch" and e.y == 2] == ["west", "east"]


def test_without_spacing_every_corridor_tile_has_a_door():
    assert text_rows(drawn_cave("####### #.....# #######", door_spacing=0))[1] == "#>+++<#"


def test_each_rate_is_the_share_of_its_places_and_variants_are_even():
    base = Recipe.of("cave", width=300, height=300, safe_distance=0, door_spacing=0, **BARE)
    floor = cells(generate(base).floor)
    places = Counter(place_of(floor, cell) for cell in floor)
    for rate, kinds, where, variant, variants in [
        ("alcove_rate", ALCOVE_PIECES, ["alcove"], "kind", 5),
        ("door_rate", {"door"}, ["corridor"], "look", 2),
        ("pool_rate", {"pool"}, ["corner"], "look", 3),
        ("spawner_rate", {"spawner"}, ["open", "wall side"], "look", 1),
        ("torch_rate", {"torch"}, ["wall side"], "facing", 4),
        ("crate_rate", {"crate"}, ["open", "wall side"], "facing", 4),
    ]:
        level = generate(base, monsters_per_spawner=0, **{rate: 0.4})
        found = Counter(getattr(e, variant) for e in level.entities if e.kind in kinds)
        wished = found.total() + level.stats["pieces_left_out"]
        assert wished / sum(map(places.get, where)) == pytest.approx(0.4, abs=0.04), rate
        assert list(found.values()) == pytest.approx([found.total() / variants] * variants, 0.25)


@given(crowded)
def test_a_lock_guards_the_exit_whenever_a_door_can(recipe):
    level = generate(recipe, monsters_per_spawner=0)
    walkable, start = cells(level.floor) - set(spots(level, *BLOCKING)), spots(level, "start")
    free = walkable - set(spots(level, "start", "exit", "door", "spawner"))
    guards = []
    for entity in level.entities:
        if entity.kind == "door":
            before = flood(walkable - {(entity.x, entity.y)}, start).keys()
            if before & free and before.isdisjoint(spots(level, "exit")):
                guards.append(entity)
    assert not guards or any(guard.lock for guard in guards), shown(level)


def test_all_five_locks_fit_a_maze_and_are_numbered_by_distance():
    for seed in range(10):
        level = generate(MAZES[0], seed=seed, locks=5)
        steps = flood(cells(level.floor) - set(spots(level, *BLOCKING)), spots(level, "start"))
        doors = sorted(
            (e.lock, steps[e.x, e.y]) for e in level.entities if e.kind == "door" and e.lock
        )
        assert [lock for lock, _ in doors] == [1, 2, 3, 4, 5]
        assert doors == sorted(doors, key=lambda locked: locked[1])


# Rate: its own kinds, then those that it may displace by taking their tile or their way round.
DISPLACES = {
    "alcove_rate": (ALCOVE_PIECES, {"pool", "crate"}),
    "door_rate": ({"door"}, set()),
    "pool_rate": ({"pool"}, {"crate"}),
    "spawner_rate": ({"spawner"}, {"torch", "crate"}),
    "torch_rate": ({"torch"}, {"crate"}),
    "crate_rate": ({"crate"}, set()),
}


@pytest.mark.parametrize("rate", DISPLACES)
@settings(max_examples=50)
@given(recipe=crowded, values=st.tuples(st.floats(0, 1), RATES).map(sorted))
def test_a_higher_rate_keeps_the_walls_its_own_pieces_and_unrelated_ones(rate, recipe, values):
    low, high = (generate(recipe, locks=0, **{rate: value}) for value in values)
    own, displaced = DISPLACES[rate]
    assert np.array_equal(low.tiles, high.tiles) and np.array_equal(low.looks, high.looks)
    assert {entity for entity in low.entities if entity.kind in own} <= set(high.entities)
    changed = {entity.kind for entity in set(low.entities) ^ set(high.entities)}
    assert changed <= own | displaced | {"monster"}


@pytest.mark.parametrize("rate", BARE)
def test_a_notch_on_a_rate_moves_few_other_pieces(rate):
    base, own = Recipe.of("cave", width=60, height=40, locks=2), DISPLACES[rate][0]
    own = own | {"monster"} if rate == "spawner_rate" else own
    moved = others = 0
    for seed in range(20):
        before = generate(base, seed=seed)
        after = generate(base, seed=seed, **{rate: abs(base.values[rate] - 0.01)})
        kept = {entity for entity in before.entities if entity.kind not in own}
        moved, others = moved + len(kept - set(after.entities)), others + len(kept)
    assert moved / others < 0.02


@given(crowded)
def test_locks_take_nothing_but_a_torch_or_a_monsters_tile(recipe):
    with_locks = {replace(entity, lock=None) for entity in generate(recipe).entities}
    lost = set(generate(recipe, locks=0).entities) - with_locks
    assert {entity.kind for entity in lost} <= {"torch", "monster"}
