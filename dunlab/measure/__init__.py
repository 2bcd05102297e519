"""What can be counted on a level."""
