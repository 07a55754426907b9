"""The result folder, its tables, its reader and its exports."""
