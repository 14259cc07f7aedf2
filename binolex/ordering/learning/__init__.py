"""Builds the order model."""
