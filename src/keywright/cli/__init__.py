"""The command line: argument handling and display, with no logic of its own."""

from keywright.cli.app import main

__all__ = ["main"]
