"""Trained models, and the shipped weights."""
