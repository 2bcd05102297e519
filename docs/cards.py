"""Draws the presets' pictures for the picker anew: `python -m docs.cards`."""

from dunlab.app.components.settings import cards
from dunlab.recipes.presets import PRESETS

if __name__ == "__main__":
    for old in cards.FOLDER.glob("*.webp"):
        old.unlink()
    for preset in PRESETS.values():
        cards.file_for(preset.recipe).write_bytes(cards.draw_card(preset.recipe))
