"""How a level came to be, step by step.

Each generator has a *story*: a function that turns the generator's own recording into frames. A
frame says which *plate*, or picture of the whole map, each tile shows, and which *mark* lies on it.
"""
