"""Files for Godot 4: a scene of one level, and a project that plays a recipe."""
