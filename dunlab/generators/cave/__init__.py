"""Cave."""
