"""Small levels, written as pictures."""

import numpy as np

from dunlab.recipes.assemble import assemble


def room(text, *entities, theme="dungeon"):
    """Rows are split by white space: - void, . floor, # wall, O obstacle."""
    tiles = np.array([["-.#O".index(letter) for letter in row] for row in text.split()], np.uint8)
    return assemble(tiles, entities, theme)
