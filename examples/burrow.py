"""A generator and a stat of your own. Try it: dunlab app --plugin examples/burrow.py"""

import numpy as np

import dunlab


@dunlab.generator("burrow", presets={"Warren": {"dens": 16, "radius": 3, "locks": 2}})
class Burrow(dunlab.Settings):
    """Round dens, some with a pillar. dunlab digs the tunnels between them."""

    # A plain value gives one of dunlab's own settings another default.
    theme = "cave"

    dens: int = dunlab.param(9, "Dens", "How many to dig, if they fit.", low=1, high=60)
    radius: int = dunlab.param(5, "Largest den", "Its radius, in tiles.", low=2, high=12)
    pillars: float = dunlab.param(0.4, "Pillars", "Chance of one in a den.", low=0, high=1)

    # This keeps to the subset in docs/subset.md, so it is ported to GDScript, C# and JavaScript.
    def carve(self, width, height, rng):
        floor = np.zeros((height, width), bool)
        dug: list[tuple[int, int, int]] = []
        for _ in range(30 * self.dens):
            x, y, r = rng.below(width), rng.below(height), rng.between(2, self.radius)
            is_inside = r < x < width - r - 1 and r < y < height - r - 1
            if is_inside and len(dug) < self.dens and is_apart(x, y, r, dug):
                dug.append((x, y, r))
                dig_den(floor, x, y, r)
                floor[y, x] = r < 3 or not rng.chance(self.pillars)
        return floor


def is_apart(x, y, r, dug):
    """Whether a den would leave rock between itself and each of the others."""
    for u, v, s in dug:
        reach = r + s + 3
        if (x - u) ** 2 + (y - v) ** 2 <= reach**2:
            return False
    return True


def dig_den(floor, x, y, r):
    for down in range(-r, r + 1):
        for across in range(-r, r + 1):
            if across**2 + down**2 <= r * r + r:
                floor[y + down, x + across] = True


@dunlab.stat("Tunnels")
def tunnel_percent(level):
    """Percentage of the floor that was dug to join it up."""
    return 100 * (level.floor & ~level.layout).sum() / max(level.floor.sum(), 1)
