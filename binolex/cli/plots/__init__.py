"""Draws results as PNG, SVG or PDF, with matplotlib, which is an optional extra."""
