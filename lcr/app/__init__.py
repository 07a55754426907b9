"""The command line and the Python API: jobs, collections, saving and progress."""
