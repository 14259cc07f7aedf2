"""Which documents a question is about."""
