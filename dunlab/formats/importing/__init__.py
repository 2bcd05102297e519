"""What every reader shares: from the bytes of a file, through a sketch, to a level."""
