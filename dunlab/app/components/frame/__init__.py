"""What surrounds every page: Copy link, the welcome and the star."""
