"""Random recipes with drawings and vaults, from the likely to the senseless."""

import random

import numpy as np

import dunlab
from dunlab import Recipe
from dunlab.generators import GENERATORS
from dunlab.model.vault_library import LIBRARY
from tests.support.drawn import as_array, picture
from tests.support.ports import furniture, own_piece, random_recipe

_PIECES = "<>+:k$$gx%mm!^wAaBbCcEeGGPZ"  # G and P may be pieces of one's own, and Z is nothing.
_OPTIONS = ("required", "no turning", "no mirroring", "exit", "locked", "dead end", "floors 2")
_NAMES = ("", "Twin", "Twin", 'a "b" \\n ${c} {0} Vector2', "🐉 dunlab: end")


def _sprinkled(chooser, patch, count):
    for _ in range(count):
        y, x = map(chooser.randrange, patch.shape)
        patch[y, x] = chooser.choice(_PIECES)
    return patch


def _noise(chooser):
    signs = chooser.choice(["..#?", "....#", "##~O?", "...??", "."])
    rows, columns = chooser.randint(1, 8), chooser.randint(1, 8)
    patch = np.array([chooser.choices(signs, k=columns) for _ in range(rows)])
    return _sprinkled(chooser, patch, chooser.randint(0, 3))


def _room(chooser):
    """It may be sealed, have doors, or be cut through."""
    inside = np.full((chooser.randint(1, 6), chooser.randint(1, 6)), ".")
    patch = np.pad(_sprinkled(chooser, inside, chooser.randint(0, 3)), 1, constant_values="#")
    for _ in range(chooser.randint(0, 3)):
        patch = np.rot90(patch)
        patch[0, chooser.randrange(1, patch.shape[1] - 1)] = chooser.choice(".++:AAB")
    return patch[:-1] if chooser.random() < 0.3 else patch


def _ours(chooser):
    return as_array(chooser.choice(LIBRARY).drawing)


def _lone_piece(chooser):
    return np.array([[chooser.choice("<>" * 6 + _PIECES)]])


def _line(chooser):
    line = np.full((1, chooser.randint(3, 30)), chooser.choice("#."))
    return _sprinkled(chooser, line, chooser.randint(0, 2))


def _text(patch):
    return "\n".join(map("".join, patch))


def _drawing(chooser, recipe):
    """Patches anywhere, also over the map's edge, and at times on part of another seed's level."""
    width, height = recipe.values["width"], recipe.values["height"]
    whole = np.full((height + 32, width + 32), "?")
    if chooser.random() < 0.25:
        other = picture(dunlab.generate(recipe, seed=chooser.randrange(100)))
        x, y = chooser.randrange(width // 2), chooser.randrange(height // 2)
        box = slice(y, y + chooser.randint(4, height)), slice(x, x + chooser.randint(4, width))
        whole[: other.shape[0], : other.shape[1]][box] = other[box]
    for make in chooser.choices([_noise, _room, _room, _ours, _line, *[_lone_piece] * 4], k=5):
        if chooser.random() < 0.7:
            patch = np.rot90(make(chooser), chooser.randrange(4))
            x, y = (max(chooser.randrange(-2, side), 0) for side in (width, height))
            whole[y : y + patch.shape[0], x : x + patch.shape[1]] = patch
    return "\n".join(row.rstrip("?") or "?" for row in _text(whole[: height + 2]).split())


def _vaults(chooser):
    vaults = []
    for make in chooser.choices([_noise, _room, _room, _ours], k=chooser.randint(1, 4)):
        options = ", ".join(option for option in _OPTIONS if chooser.random() < 0.2)
        vaults.append(f"[{chooser.choice(_NAMES)}] {options}\n{_text(make(chooser))}")
    return "\n\n".join(vaults + vaults[: chooser.randint(0, 1)])


def drawn_recipe(seed):
    """The generators take turns."""
    chooser = random.Random(seed)
    generator = list(GENERATORS)[seed % len(GENERATORS)]
    recipe = Recipe.of(generator, seed=seed)
    if chooser.random() < 0.6:
        recipe = random_recipe(chooser, generator, chooser.randrange(-(2**63), 2**63))
    if generator == "plan":  # A large plan is slow to lay out, and more so on a small map.
        recipe = recipe.replace(rooms=chooser.randint(3, 5))
    most = 20 if generator == "example" else chooser.choice([14, 36, 48])
    sides = {side: chooser.randint(most // 2, most) for side in ("width", "height")}
    own = [own_piece(chooser, 0) | {"letter": "G"}, own_piece(chooser, 1) | {"letter": "P"}]
    recipe = recipe.replace(**sides, **furniture(chooser), pieces=chooser.choice([own, ""]))
    has_drawing, has_vaults = chooser.choice([(1, 0), (1, 0), (1, 1), (0, 1)])
    return recipe.replace(
        drawing=_drawing(chooser, recipe) if has_drawing else "",
        vaults=_vaults(chooser) if has_vaults else "",
        vault_count=chooser.choice([0, 1, 2, 3, 5, 12]),
    )
