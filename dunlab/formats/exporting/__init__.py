"""What every writer shares: the table of formats, names of files, and the tile atlas."""
