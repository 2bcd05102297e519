"""A floor as rooms and corridors. `divide` says which tile is whose, and `link` how they join.

Furniture is placed by area, so these kernels decide levels: what they give may never change.
"""
