"""Turns the library's name for a next step into the command or the option that takes it."""

_STEPS = {
    "build()": "`binolex build`",
    "build_classes()": "`binolex build classes`",
    "build_order()": "`binolex build order`",
    "build_order(adjectives=True)": "`binolex build order --adjectives`",
    "concord()": "`binolex concord`",
    "concord(literal=True)": '`binolex concord "A and B" --literal`',
    "corrections()": "`binolex correct list`",
    "evaluate_tokens()": "`binolex evaluate tokens --lists`",
    "fill()": "`binolex fill`",
    "group_sizes()": "`binolex info --by KEY`",
    "import_ngrams()": "`binolex ngrams`",
    "ingest()": "`binolex ingest`",
    "ingest(metadata=...)": "`binolex ingest --metadata FILE`",
    "judge()": "`binolex judge`",
    "select()": "--corpus",
    "sources()": "`binolex info --sources`",
    "open_sample()": "`binolex ingest`",
    "remove_corpus()": "`binolex remove`",
    "remove_sources()": "`binolex remove CORPUS --gone`",
    "trend()": "`binolex trend`",
    "fields": "--set",
    "language or encoding": "--language and --encoding",
    "parser": "--parser spacy",
}


def with_hint(message: object, see: str) -> str:
    """An argument that is not listed has an option of its own name."""
    if not see:
        return str(message)
    return f"{message} See {_STEPS.get(see) or '--' + see.replace('_', '-')}."
