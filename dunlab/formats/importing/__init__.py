"""What every reader shares: from the bytes of a file, through a raw map, to a level."""
