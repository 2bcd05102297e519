"""Translates the portable subset of Python, which `docs/subset.md` describes, into a language.

`program` starts from a few functions and translates all that they reach. `statements` and
`expressions` walk one function's syntax tree, and ask a `Language` how each thing is spelt.
`plugins` adds what only a plug-in's code has, and the stricter rules that it is held to.
"""
