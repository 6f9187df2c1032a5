"""Starts Sandtable from a checkout; takes the same arguments as the `sandtable` command."""

from game.cli import main

if __name__ == "__main__":
    main()
