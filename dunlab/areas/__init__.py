"""Divides a floor into rooms and corridors, and works out how they are linked.

Furniture is placed by area, so these results decide levels and may never change.
"""
