"""The editor of the Draw view, and what it paints with."""
