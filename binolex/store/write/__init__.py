"""Writes text, counts, metadata and corrections."""
