"""Applying what a user knows: a cast list."""
