"""Chains to a cast, presence and a network."""
