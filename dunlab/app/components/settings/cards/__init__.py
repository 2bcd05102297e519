"""Small pictures of levels, for the picker. Those of the presets are kept in this folder.

Making them all would take many seconds on a first start, before the generators are compiled. A
file is named after its preset's link, whose level never changes. `python -m docs.cards` draws them.
"""

import hashlib
from functools import lru_cache
from pathlib import Path

from dunlab.core.errors import DunlabError
from dunlab.recipes.pipeline import build
from dunlab.recipes.recipe import Recipe
from dunlab.render.map_figure import draw_preview
from dunlab.render.pictures import data_uri, encode_lossy

FOLDER = Path(__file__).parent
_SIZE = 280, 150  # in pixels
_MOST_PICTURED_TILES = 20_000


def file_for(recipe: Recipe) -> Path:
    return FOLDER / f"{hashlib.sha256(recipe.link.encode()).hexdigest()[:12]}.webp"


def draw_card(recipe: Recipe) -> bytes:
    return encode_lossy(draw_preview(build(recipe), _SIZE))


@lru_cache(maxsize=128)
def card_of(recipe: Recipe) -> str:
    """As Markdown. A map that is large, or that a plug-in fails to make, goes without."""
    kept = file_for(recipe)
    if recipe.tiles > _MOST_PICTURED_TILES:
        return ""
    try:
        return f"![]({data_uri(kept.read_bytes() if kept.exists() else draw_card(recipe), 'webp')})"
    except DunlabError:
        return ""
