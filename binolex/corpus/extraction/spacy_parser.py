"""Tags and parses raw text with spaCy, which is an optional extra."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from itertools import pairwise
from typing import Any

from binolex.corpus.extraction.annotated import annotated_binomials
from binolex.corpus.extraction.annotated_items import annotated_coordinations
from binolex.errors import RequestError
from binolex.records import Coordination
from binolex.text.annotation import Sentence, joins, modified
from binolex.text.languages import ENGLISH, conjunctions
from binolex.text.spelling import fold
from binolex.text.tagsets import UNIVERSAL
from binolex.text.tokens import Tokens

_EMPHASIS = re.compile(r"(?<![^\W_])[_*]|[_*](?![^\W_])")


def default_model(language: str) -> str:
    return "en_core_web_sm" if language == ENGLISH else f"{language}_core_news_sm"


def is_installed(model: str) -> bool:
    return bool(find_spec("spacy") and find_spec(model))


@cache
def load_model(name: str, language: str) -> Any:
    try:
        import spacy
    except ImportError as error:
        raise RequestError(
            'That parser needs spaCy. In the binolex folder, run: pip install ".[parse]"'
        ) from error
    try:
        pipeline = spacy.load(name, exclude=["ner"])
    except OSError as error:
        raise RequestError(
            f"spaCy has no model {name!r} here. Run `python -m spacy download {name}`, "
            "or name another.",
            see="spacy_model",
        ) from error
    if pipeline.lang != language or "parser" not in pipeline.pipe_names:
        raise RequestError(
            f"The spaCy model {name!r} has no parser for the language {language!r}. "
            "Check the model and the language.",
            see="spacy_model",
        )
    return pipeline


def parse(texts: Sequence[str], model: str, language: str) -> list[Coordination]:
    """Only sentences with a conjunction are parsed."""
    joining = re.compile(rf"(?i)\b(?:{'|'.join(conjunctions(language))})\b| & ")
    numbers = [number for number, text in enumerate(texts) if joining.search(text)]
    parsed = load_model(model, language).pipe(_EMPHASIS.sub(" ", texts[n]) for n in numbers)
    found: list[Coordination] = []
    for number, sentence in zip(numbers, map(_sentence, parsed), strict=True):
        found.extend(annotated_binomials(sentence, number, language, "spacy"))
        found.extend(annotated_coordinations(sentence, number, language, "spacy"))
    return found


def tagged(tokens: Tokens, model: str) -> list[Sentence]:
    """Tags and lemmas from spaCy, for binolex's own tokens."""
    pipeline = load_model(model, tokens.language)
    from spacy.tokens import Doc

    forms = [tokens.forms[form] for form in tokens.ids.tolist()]
    sentences = (forms[start:end] for start, end in pairwise([0, *tokens.ends.tolist()]))
    docs = pipeline.pipe((Doc(pipeline.vocab, words) for words in sentences), disable=["parser"])
    return [
        Sentence(
            doc.text,
            [token.text for token in doc],
            [token.idx for token in doc],
            lemmas=[fold(token.lemma_, tokens.language) for token in doc],
            pos=[token.pos_ if token.pos_ in UNIVERSAL else "X" for token in doc],
        )
        for doc in docs
    ]


def _sentence(doc: Any) -> Sentence:
    words = [token for token in doc if not token.is_space]
    place = {token.i: position for position, token in enumerate(words)}
    heads = [place.get(token.head.i, -1) for token in words]
    relations = [token.dep_ for token in words]
    return Sentence(
        doc.text,
        [token.text for token in words],
        [token.idx for token in words],
        lemmas=[token.lemma_ for token in words],
        pos=[token.pos_ or "X" for token in words],
        joins=joins(heads, relations),
        modified=modified(heads, relations),
    )
