"""Sizes past which input is refused. Each lies far above what real corpora need."""

LINE_CHARACTERS = 64_000_000
DOCUMENT_CHARACTERS = 64_000_000  # for a record that must be held whole: JSON or a CSV cell
TOKEN_CHARACTERS = 100_000
SENTENCE_LINES = 100_000  # for formats that give a token or a relation a line
