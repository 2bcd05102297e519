"""Levels and recipes as files, and back. Nothing is imported here, so each format loads alone."""
