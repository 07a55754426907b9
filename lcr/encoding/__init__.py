"""Tokens, windows, the transformer and its cache."""
