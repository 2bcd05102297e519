"""Levels in a browser: the painter that shows a JavaScript port's level on a canvas."""
