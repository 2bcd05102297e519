"""The picker's kept pictures are those of today's presets and art."""

import io

import numpy as np
from PIL import Image

from dunlab.app.components.settings import cards
from dunlab.recipes.presets import PRESETS

REMEDY = "run: python -m docs.cards"


def pixels(picture):
    return np.asarray(Image.open(io.BytesIO(picture)), int)


def test_each_preset_has_its_picture_and_there_are_no_others():
    recipes = {cards.file_for(preset.recipe): preset.recipe for preset in PRESETS.values()}
    assert set(cards.FOLDER.glob("*.webp")) == set(recipes), REMEDY
    for file, recipe in recipes.items():
        # Another version of the encoder may round a little differently.
        difference = abs(pixels(file.read_bytes()) - pixels(cards.draw_card(recipe)))
        assert difference.mean() < 3, REMEDY
