"""Levels in a browser: the painter, Play, and the web page that is made of the two."""
