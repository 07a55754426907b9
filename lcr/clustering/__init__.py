"""Antecedent scores to chains."""
