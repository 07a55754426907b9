"""Mentions: where they are, and what their words say."""
