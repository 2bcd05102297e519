"""Named settings to start from. The generator opens on the first."""

from dunlab.generators.record import preset

PRESETS = {
    "Labyrinth": preset("Chambers lost in a maze, behind two locks.", seed=1, rooms=6, locks=2),
    "Perfect maze": preset("Just one way to anywhere.", seed=1, branching=0.05),
    "Sewers": preset(
        "Broad, straight channels with many ways round.",
        seed=1,
        width=58,
        height=31,
        braid=0.8,
        twist=0.2,
        passage_width=2,
        rooms=4,
        water=0.4,
        rivers=0.8,
    ),
}
