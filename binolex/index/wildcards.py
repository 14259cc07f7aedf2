"""Words with wildcards: `*` stands for any letters, and `?` for one."""

from binolex.text.spelling import typed_word


def as_glob(typed: str) -> str:
    """A SQLite GLOB pattern over folded words. A lone `_` is any word, and a lone `?` is itself."""
    word = typed_word(typed)
    return {"_": "*", "?": "[?]"}.get(word) or word.replace("[", "[[]")


def has_wildcard(typed: str) -> bool:
    return typed == "_" or (typed != "?" and ("*" in typed or "?" in typed))
