"""What everything rests on: the random stream, seeds, grids, compilation and errors."""
