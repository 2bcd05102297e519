"""Files for tabletop games: the game master's pack, Universal VTT, and others' generators."""
