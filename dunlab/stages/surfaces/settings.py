"""How much of the floor each surface takes."""

from dunlab.model.settings import Section, Settings, share

_FOLD = Section.SURFACES


class SurfaceSettings(Settings):
    water: float = share(0.0, "Water", "The share of the floor that is flooded.", _FOLD)
    lava: float = share(0.0, "Lava", "The share of the floor that is lava.", _FOLD)
    chasm: float = share(0.0, "Chasm", "The share of the floor that has fallen away.", _FOLD)
    grass: float = share(0.0, "Grass", "The share of the floor that is overgrown.", _FOLD)
    rivers: float = share(
        0.0, "Rivers", "How much of the water, lava and chasm lies as rivers, not lakes.", _FOLD
    )
