"""Turns of speech, then their speakers."""
