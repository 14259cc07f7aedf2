"""Counts of trigrams from published sets and plain tables."""
