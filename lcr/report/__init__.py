"""The result folder, its tables and its reader."""
