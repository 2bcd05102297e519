"""The names that the writer gives and the reader looks for."""

import re
import unicodedata

from dunlab.formats.exporting.file_names import unused
from dunlab.model.own_pieces import Own, all_kinds
from dunlab.model.pieces import AnyKind

GROUND = "Ground"  # the IntGrid, whose values are those of `Tile`
# The IntGrid whose values are those of `Surface`, and the layer of tiles that shows them.
SURFACES, SURFACE_TILES = "Surfaces", "Surface_tiles"
LINK_FIELD, THEME_FIELD, PIECES_FIELD = "dunlab_link", "dunlab_theme", "dunlab_pieces"


def identifiers(own: Own) -> dict[AnyKind, str]:
    """LDtk takes ASCII letters, digits and `_`. It would rename any that began in lower case."""
    found: dict[AnyKind, str] = {}
    for kind in all_kinds(own):
        letters = unicodedata.normalize("NFKD", kind).encode("ascii", "ignore").decode()
        words = "_".join(re.findall("[A-Za-z0-9]+", letters))
        stem = words if words[:1].isalpha() else f"piece_{words}".rstrip("_")
        found[kind] = unused(stem.capitalize(), {"Room", "Corridor", *found.values()})
    return found
