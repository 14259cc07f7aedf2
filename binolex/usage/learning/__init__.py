"""Learns the classes. Everything but `build` takes arrays and returns arrays."""
