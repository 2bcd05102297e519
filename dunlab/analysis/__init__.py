"""Judging settings over many seeds. Nothing is imported here, so that `rules` stays cheap."""
