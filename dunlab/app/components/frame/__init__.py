"""What surrounds every page: Copy link, the welcome, and the watch on plug-ins."""
