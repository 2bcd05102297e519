"""The files of the level editors Tiled and LDtk."""
