"""The files that a corpus was read from, and their versions."""
