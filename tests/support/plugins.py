"""A plug-in as a stranger would write it."""

HALL = '''\
import numpy as np
import dunlab

@dunlab.generator("hall")
class Hall(dunlab.Settings):
    """An open hall with scattered pillars."""

    pillars: int = dunlab.param(6, "Pillars", "How many to raise.", low=0, high=50)

    def carve(self, width, height, rng):
        floor = np.zeros((height, width), bool)
        floor[1:-1, 1:-1] = True
        for _ in range(self.pillars):
            floor[rng.below(height), rng.below(width)] = False
        return floor

@dunlab.stat("Widest row")
def widest_row(level):
    """The most floor in any one row."""
    return int(level.floor.sum(axis=1).max())
'''


def line_of(text):
    return HALL[: HALL.index(text)].count("\n") + 1
