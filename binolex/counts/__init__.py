"""From a selection to counts, with the one damping, the one share and the one interval."""
