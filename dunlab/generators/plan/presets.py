"""Named settings to start from. The generator opens on the first."""

from dunlab.generators.record import preset

PRESETS = {
    "Quest": preset("A hub, a branch to each key, and a shortcut back.", seed=1),
}
