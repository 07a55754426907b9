"""Applying what a user knows: a cast list, and the reader's corrections."""
