"""Keyword in context: the lines behind a count, or those that match word for word."""
