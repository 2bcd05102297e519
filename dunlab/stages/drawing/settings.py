"""The designer's own parts of a map."""

from dunlab.model.drawing import tidy_drawing
from dunlab.model.floor_choice import FLOOR_CHOICE
from dunlab.model.settings import Section, Settings, Text, param, text_param
from dunlab.model.vaults import tidy_vaults

MOST_PLACED = 64


class DrawingSettings(Settings):
    safe_distance: int  # The furniture declares it.
    drawing: str = text_param(
        "",
        "Drawing",
        "Tiles and pieces that are there on every seed.",
        Text("a drawing", tidy_drawing),
    )
    drawing_floors: str = text_param(
        "",
        "Drawing's floors",
        "In a stack of floors, those that have the drawing. Empty for all.",
        FLOOR_CHOICE,
    )
    vaults: str = text_param(
        "",
        "Vaults",
        "Drawn rooms that the seed places, parted by blank lines.",
        Text("drawings", tidy_vaults),
    )
    vault_count: int = param(
        1,
        "Vaults to place",
        "Required ones come first, and are placed even if they are more. Each is used once before "
        "any is repeated.",
        Section.OWN,
        low=0,
        high=MOST_PLACED,
        needs=("vaults", True),
    )
    shared_locks: bool = param(
        False,
        "Keys open other vaults",
        "A key drawn in one vault opens the doors with its letter in the others and in the "
        "drawing. Without this, every vault's letters are its own.",
        Section.OWN,
        needs=("vaults", True),
    )
