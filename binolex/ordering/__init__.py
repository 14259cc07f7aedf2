"""The order models, behind one interface, and the counts that they rest on."""
