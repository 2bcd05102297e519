"""Importing this loads the installed plug-ins: once, whichever threads or plug-ins ask."""

from dunlab.plugins.loading import load_installed

load_installed()
