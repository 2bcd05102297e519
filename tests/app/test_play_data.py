import base64
import zlib

import numpy as np
import pytest

import dunlab
from dunlab.app.components.play.play import play_data
from dunlab.model.pieces import PIECES
from dunlab.recipes.presets import PRESETS
from tests.support.own_pieces import GOBLIN, PILLAR
from tests.support.pages import run_app


@pytest.mark.parametrize("name", PRESETS)
def test_every_piece_is_sent_on_its_tile_and_the_solution_is_the_stats(name):
    level = dunlab.generate(PRESETS[name].recipe)
    data = play_data(level)
    planes = np.frombuffer(zlib.decompress(base64.b64decode(data["map"]["planes"])), "<u2")
    sprites = planes.reshape(5, level.height, level.width)[-1]
    sent = [data["art"]["pieces"][place] for place in sprites[sprites > 0]]
    assert [(each["name"], each["blocks"], each["lock"]) for each in sent] == [
        (PIECES[each.kind].label, each.blocks, each.lock) for each in level.entities
    ]
    assert len(data["map"]["solution"]) - 1 == level.stats["solution_length"]


def test_a_level_with_no_floor_says_that_it_cannot_be_walked():
    app = run_app("playground.view=play&generator=cave&seed=1&density=0")
    assert ["no start" in note.value for note in app.info] == [True]


def test_a_designers_pieces_are_sent_by_name_with_no_rule_but_blocking():
    level = dunlab.generate("rooms", furnish=False, pieces=[GOBLIN, PILLAR])
    pieces = filter(None, play_data(level)["art"]["pieces"])
    sent = {(each["name"], each.get("role"), each["blocks"]) for each in pieces}
    assert sent > {("Goblin", "", False), ("Stone pillar", "", True)}
