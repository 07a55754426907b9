"""A result as figures, TEI, a text with names, and a paragraph of method."""
