"""`python -m lcr`."""

from lcr.cli import main

main()
