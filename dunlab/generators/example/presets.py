"""Named settings to start from. The generator opens on the first."""

from dunlab.generators.example import examples
from dunlab.generators.record import NATURAL, preset

PRESETS = {
    "Old keep": preset("Chambers of every size, with long passages between them.", seed=2),
    "Sunken temple": preset(
        "Pillared halls, half under water.",
        seed=7,
        example=examples.TEMPLE,
        water=0.4,
        rivers=0.5,
        grass=0.1,
    ),
    "Grottoes": preset(
        "Rounded caves that wind round one another.",
        NATURAL,
        seed=0,
        example=examples.GROTTO,
        water=0.25,
        theme="cave",
    ),
    "Cisterns": preset(
        "Broad, square-cut channels that hold water.",
        seed=0,
        example=examples.SEWERS,
        density=0.7,
        water=0.5,
        rivers=0.5,
    ),
    "Ossuary": preset(
        "Narrow galleries lined with niches.", seed=2, example=examples.CATACOMBS, density=0.7
    ),
}
