"""The project's tools, which are not part of the package."""
