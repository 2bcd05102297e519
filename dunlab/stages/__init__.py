"""What happens to a layout after it is carved, one stage a file."""
