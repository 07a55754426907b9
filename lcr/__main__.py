"""`python -m lcr`."""

from lcr.app.cli import main

main()
