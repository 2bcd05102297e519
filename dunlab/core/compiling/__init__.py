"""How the functions that `dunlab.core.jit` marks are rewritten, run, compiled and cached."""
