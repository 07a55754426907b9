"""One module a file format, each to and from Document."""
