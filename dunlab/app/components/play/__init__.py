"""The Play view, in which a visitor walks a level."""
