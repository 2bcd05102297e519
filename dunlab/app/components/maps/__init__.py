"""Pictures of levels: one large map, several side by side, and a replay."""
