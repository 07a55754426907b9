"""Antecedent scores for each mention."""
