"""The questions that a built model answers."""
