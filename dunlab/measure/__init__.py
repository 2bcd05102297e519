"""What can be counted on a level. Importing a module here declares its stats."""

from dunlab.measure import bodies, furniture, generation, play, shape, surfaces

__all__ = ["bodies", "furniture", "generation", "play", "shape", "surfaces"]
