"""The command line and the Python API: jobs, collections and saving."""
