"""The playground's Draw view: the one way in to all that a designer makes by hand."""
