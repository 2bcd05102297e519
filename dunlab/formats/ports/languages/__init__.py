"""For each language, a module that spells it, and a folder with what is written in it by hand."""
