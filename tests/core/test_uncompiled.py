"""Kernels give the same levels as plain Python, where NumPy's narrow integers can overflow."""

import json
import os
import subprocess
import sys

import dunlab

GENERATORS = ("cave", "walker", "arena", "rooms", "maze", "example", "plan")


def small_levels():
    found = {}
    for generator in GENERATORS:
        for furnishing in ("tiles", "areas"):
            settings = {"width": 26, "height": 20, "furnishing": furnishing, "locks": 1}
            level = dunlab.generate(generator, seed=3, **settings)
            parts = level.tiles.tolist(), level.entities, level.areas, level.stats
            found[f"{generator} by {furnishing}"] = repr(parts)
    return found


def test_every_generator_and_furnishing_gives_the_same_level_uncompiled():
    environment = {**os.environ, "NUMBA_DISABLE_JIT": "1"}
    printed = subprocess.check_output([sys.executable, "-W", "error", __file__], env=environment)
    assert json.loads(printed) == small_levels()


if __name__ == "__main__":
    json.dump(small_levels(), sys.stdout)
