"""The ways from a text to its characters, behind one interface."""
