"""What is shown about a level: its numbers, overlays and pacing."""
