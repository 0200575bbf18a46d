"""The two commands: `copy_book` copies the sources, and `assess` reports on predictions."""
