"""The associative model: contexts, measures, classes and gap filling."""
