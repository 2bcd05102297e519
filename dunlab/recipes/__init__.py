"""A recipe in, a level out."""
