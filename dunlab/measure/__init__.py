"""What can be counted on a level. Importing a module here declares its stats."""

from dunlab.measure import furniture, generation, play, shape

__all__ = ["furniture", "generation", "play", "shape"]
