"""The draft checker: `candidates` are given `verdicts` by a house `style`, and may get `fixes`."""
