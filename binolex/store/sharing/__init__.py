"""Merges and exports."""
