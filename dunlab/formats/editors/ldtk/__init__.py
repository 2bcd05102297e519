"""LDtk's projects, as version 1.5.3 has them."""
