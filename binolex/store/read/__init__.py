"""Queries for counts, coordinations, tokens and sentences."""
