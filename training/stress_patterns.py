"""Write binolex/data/stress.txt from the CMU Pronouncing Dictionary's cmudict.dict."""

import sys
from pathlib import Path

from binolex.text.stress import PATTERNS

patterns: dict[str, str] = {}
for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines():
    word, *phones = line.partition("#")[0].split()
    pattern = "".join(phone[-1] for phone in phones if phone[-1].isdigit())
    if word.isalpha() and word.isascii() and pattern:
        patterns[word] = pattern
PATTERNS.write_bytes("".join(sorted(f"{w} {p}\n" for w, p in patterns.items())).encode())
