"""Each language's coordinating conjunctions, by the English one that they stand for."""

from functools import cache

from binolex.errors import RequestError

ENGLISH = "en"

# The words for "and", "or" and "nor".
_CONJUNCTIONS = {
    "en": ("and", "or", "nor"),
    "de": ("und", "oder", "noch"),
}


@cache
def conjunctions(language: str) -> dict[str, str]:
    """Maps each conjunction to its role."""
    if language not in _CONJUNCTIONS:
        raise RequestError(
            f"Unknown language {language!r}. Use one of: {', '.join(_CONJUNCTIONS)}."
        )
    roles = zip(("and", "or", "nor"), _CONJUNCTIONS[language], strict=True)
    return {word: role for role, words in roles for word in words.split()}
