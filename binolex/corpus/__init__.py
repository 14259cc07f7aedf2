"""From files to sentences and binomials: readers, tokens, lemmas, extraction and ingest."""
