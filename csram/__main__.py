"""Lets `python -m csram` stand in for the `csram` command."""

from csram.cli.main import main

main()
