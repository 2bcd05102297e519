"""What can be counted on a level. Importing a module here declares its stats."""

from dunlab.measure import furniture, generation, shape

__all__ = ["furniture", "generation", "shape"]
