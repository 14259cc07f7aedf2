"""Finds binomials, phrase pairs, lists and adjectives in raw English. See docs/detector.md."""

from functools import cache
from typing import NamedTuple

import numpy as np

from binolex.arrays import Floats, softmax, unpack_words
from binolex.corpus.extraction.adjective_detector import detect_adjectives, possible_adjectives
from binolex.corpus.extraction.binomial_detector import detect_binomials, detect_titles
from binolex.corpus.extraction.capitals import in_lower_case_where_shouted
from binolex.corpus.extraction.form_facts import form_facts
from binolex.corpus.extraction.fusing import with_and_or_fused, without_abbreviating_stops
from binolex.corpus.extraction.item_detector import COMPARED, ItemDetector
from binolex.corpus.extraction.network import Embedding, WindowNetwork, read_weights
from binolex.records import BinomialToken, Coordination, Found
from binolex.text.english_words import WEIGHTS
from binolex.text.tagsets import UNIVERSAL
from binolex.text.tokens import Tokens

ITEM_WEIGHTS = WEIGHTS.with_name("items.npz")
_FAR_THE_LIKELIEST = 0.7


class _Networks(NamedTuple):
    embedding: Embedding
    items: WindowNetwork
    adjectives: WindowNetwork
    tags: WindowNetwork  # of a word alone


@cache
def _bundled() -> _Networks:
    weights = read_weights(ITEM_WEIGHTS)
    with np.load(ITEM_WEIGHTS) as saved:
        vocabulary = {word: n for n, word in enumerate(unpack_words(saved["vocabulary"]))}
    return _Networks(
        Embedding.of(vocabulary, weights),
        items=WindowNetwork.of(weights, COMPARED, "item_"),
        adjectives=WindowNetwork.of(weights, (), "adjective_"),
        tags=WindowNetwork.of(weights, (), "tag_"),
    )


def detect(tokens: Tokens) -> Found:
    networks, tokens = _bundled(), with_and_or_fused(tokens)
    facts = form_facts(tokens.forms)
    binomials = detect_binomials(tokens, facts)
    tokens = without_abbreviating_stops(tokens, facts)
    tokens, read_as = in_lower_case_where_shouted(tokens, facts.is_upper)
    facts = facts.extended(tokens.forms)
    vectors = networks.embedding.vectors(networks.embedding.features.of(read_as))
    coordinations = list(ItemDetector(tokens, facts, vectors, networks.items).coordinations())
    possible = possible_adjectives(_tags_alone(vectors)[:, UNIVERSAL.index("ADJ")], facts)
    return Found(
        [
            *_with_tails_marked(binomials, coordinations),
            *detect_titles(tokens, facts),
            *detect_adjectives(tokens, vectors, possible, networks.adjectives),
        ],
        coordinations,
    )


def likely_tags(words: list[str]) -> list[str]:
    """Each word's part of speech where, whatever its context, one is far the likeliest."""
    chances = tag_chances(words)
    return [UNIVERSAL[row.argmax()] if row.max() > _FAR_THE_LIKELIEST else "" for row in chances]


def tag_chances(words: list[str]) -> Floats:
    """For each English word out of context, the chance of each tag of UNIVERSAL."""
    embedding = _bundled().embedding
    return _tags_alone(embedding.vectors(embedding.features.of(words)))[:-1]


def _tags_alone(vectors: Floats) -> Floats:
    return softmax(_bundled().tags.logits(vectors, np.arange(len(vectors))[:, None]))


def _with_tails_marked(
    binomials: list[BinomialToken], coordinations: list[Coordination]
) -> list[BinomialToken]:
    ends = {(found.sentence, found.spans[-1][1]) for found in coordinations if len(found.spans) > 2}
    return [
        token._replace(in_list=True) if (token.sentence, token.char_end) in ends else token
        for token in binomials
    ]
