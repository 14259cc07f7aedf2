"""Saved models, and whether they still fit the text."""
