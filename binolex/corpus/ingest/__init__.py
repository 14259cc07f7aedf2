"""Writes what the readers and the extractors find into a corpus."""
