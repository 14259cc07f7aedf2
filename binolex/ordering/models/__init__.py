"""The order models, behind one interface."""
