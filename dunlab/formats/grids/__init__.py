"""Maps that are only a grid of symbols: text, CSV, JSON arrays, Moving AI maps and pictures."""
