"""Sizes past which input is refused. Each lies far above what real corpora need."""

LINE_CHARACTERS = 64_000_000
DOCUMENT_CHARACTERS = 64_000_000  # for a record that must be held whole: JSON or a CSV cell
TOKEN_CHARACTERS = 100_000
XML_DEPTH = 500
ARCHIVE_MEMBERS = 1_000_000
# Text shrinks about fivefold, and a wiki's full history up to a hundredfold.
EXPANSION_FACTOR, EXPANSION_ALLOWANCE = 300, 32_000_000
SENTENCE_LINES = 100_000  # for formats that give a token or a relation a line

PATTERN_CHARACTERS = 10_000
PATTERN_TESTS = 200
PATTERN_DEPTH = 20
PATTERN_REPEATS = 1_000
GROUP_ROUNDS = 2_000  # in which groups of varying length may be repeated, over one run of blocks
