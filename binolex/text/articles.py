"""Whether an English word takes "a" or "an", where its spelling settles that."""

import re

_AN = re.compile(
    r"hour|hono|honest|heir|[ai]|e(?![uw])|o(?!n[ce]e?\b|ne-)|u[b-mp-z][^aeiou]|un[^ai]"
)
_A = re.compile(
    r"e[uw]|once\b|one\b|u[b-mp-z][aeiou]|uni[toqfc]|univ|h(?!erb|istor|omage)|[b-df-gj-np-tvwyz]"
)


def indefinite_article(word: str) -> str | None:
    """None for a word that may go either way, and for letters that may be spelled out."""
    first = word.split()[0].partition("-")[0]
    if len(first) == 1 or (len(first) <= 4 and not first[1:].islower()):
        return None
    return "an" if _AN.match(word.lower()) else "a" if _A.match(word.lower()) else None
