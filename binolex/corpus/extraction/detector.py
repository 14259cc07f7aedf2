"""Finds binomials, phrase pairs, lists and adjectives in raw English. See docs/detector.md."""

from functools import cache
from typing import NamedTuple

from binolex.corpus.extraction.adjective_detector import detect_adjectives, possible_adjectives
from binolex.corpus.extraction.binomial_detector import detect_binomials, detect_titles
from binolex.corpus.extraction.capitals import in_lower_case_where_shouted
from binolex.corpus.extraction.item_detector import COMPARED, ItemDetector
from binolex.corpus.extraction.windows import (
    form_facts,
    with_and_or_fused,
    without_abbreviating_stops,
)
from binolex.records import Coordination
from binolex.text.network import Embedding, WindowNetwork, read_weights
from binolex.text.tokens import Tokens
from binolex.text.vocabulary import form_features

ITEM_WEIGHTS = "items.npz"


class _Networks(NamedTuple):
    embedding: Embedding
    items: WindowNetwork
    adjectives: WindowNetwork


@cache
def _bundled() -> _Networks:
    weights = read_weights(ITEM_WEIGHTS)
    return _Networks(
        Embedding(weights),
        items=WindowNetwork.of(weights, COMPARED, "item_"),
        adjectives=WindowNetwork.of(weights, (), "adjective_"),
    )


def detect(tokens: Tokens) -> list[Coordination]:
    networks, tokens = _bundled(), with_and_or_fused(tokens)
    facts = form_facts(tokens.forms)
    binomials = detect_binomials(tokens, facts)
    tokens = without_abbreviating_stops(tokens, facts)
    tokens, read_as = in_lower_case_where_shouted(tokens, facts.is_upper)
    facts = facts.extended(tokens.forms)
    vectors = networks.embedding.vectors(form_features(read_as))
    coordinations = list(ItemDetector(tokens, facts, vectors, networks.items).coordinations())
    adjectives = possible_adjectives(read_as, facts)
    return [
        *_with_tails_marked(binomials, coordinations),
        *detect_titles(tokens, facts),
        *detect_adjectives(tokens, vectors, adjectives, networks.adjectives),
        *coordinations,
    ]


def _with_tails_marked(pairs: list[Coordination], longer: list[Coordination]) -> list[Coordination]:
    ends = {(found.sentence, found.spans[-1][1]) for found in longer if len(found.spans) > 2}
    return [
        pair._replace(in_list=True) if (pair.sentence, pair.spans[-1][1]) in ends else pair
        for pair in pairs
    ]
