"""Turns of speech and thought: where each lies, and what its inserts say. No mention is needed."""
