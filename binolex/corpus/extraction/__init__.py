"""Finds binomials: from a tree, from tags, with the bundled detector or with spaCy."""
