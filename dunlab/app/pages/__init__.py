"""Each page's module has a `show()`."""
