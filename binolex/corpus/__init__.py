"""From files to a corpus: inputs are opened, read, searched for binomials and ingested."""
