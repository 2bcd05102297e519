"""Named settings to start from. The generator opens on the first."""

from dunlab.generators.example import examples
from dunlab.generators.record import NATURAL, preset

PRESETS = {
    "Old keep": preset("Chambers of every size, with long passages between them.", seed=2),
    "Sunken temple": preset("Halls with rows of pillars.", seed=7, example=examples.TEMPLE),
    "Grottoes": preset(
        "Rounded caves that wind round one another.",
        NATURAL,
        seed=0,
        example=examples.GROTTO,
        theme="cave",
    ),
    "Cisterns": preset("Broad, square-cut channels.", seed=0, example=examples.SEWERS, density=0.7),
    "Ossuary": preset(
        "Narrow galleries lined with niches.", seed=2, example=examples.CATACOMBS, density=0.7
    ),
}
