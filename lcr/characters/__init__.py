"""A book's cast, presence, networks and attributes."""
