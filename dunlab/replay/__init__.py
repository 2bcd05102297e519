"""How a level came to be: its stages' stories, recorded and drawn."""
