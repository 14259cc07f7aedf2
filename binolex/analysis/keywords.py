"""Which words, or which wordings of a pattern, are typical of one side."""

from dataclasses import dataclass
from typing import get_args

import numpy as np

from binolex.analysis.frequencies import part_for
from binolex.analysis.keyness import KeyFigures, KeynessTest, Side, check_options, check_sides
from binolex.analysis.sides import apart
from binolex.counts.searching import counting_search
from binolex.counts.wordings import Wordings, leading
from binolex.errors import check_choice
from binolex.records import TokenUnit
from binolex.store.select.selection import Selectable, selection_of


@dataclass(frozen=True)
class _Match:
    match: str


@dataclass(frozen=True)
class Keyword(KeyFigures, _Match):
    """A word, or a wording of a pattern, with the figures that a pair has in `keyness`."""


def keywords(
    first: Selectable,
    second: Selectable,
    pattern: str | None = None,
    *,
    unit: TokenUnit = "form",
    slot: int | None = None,
    side: Side | None = None,
    min_count: int = 1,
    min_documents: int = 1,
    limit: int | None = None,
) -> list[Keyword]:
    """Of all words, or of a pattern's wordings or one of its slots. The rest is as in `keyness`."""
    check_choice("unit", unit, get_args(TokenUnit))
    check_options(side, min_count, min_documents, limit)
    selections = apart(selection_of(first), selection_of(second))
    with selections[0].store.snapshot():
        searches = [
            counting_search(own, pattern, by_lemma=unit == "lemma", needs_text=True)
            for own in selections
        ]
        one, two = (search.text.subcorpus for search in searches)
        check_sides(one, two)
        sides = [Wordings(search, unit, part_for(search, slot)) for search in searches]
        totals = [own.totals() for own in sides]
        keys = np.union1d(*(own.keys for own in totals))
        in_first, in_second = (own.of(keys) for own in totals)
        tested = in_first + in_second >= min_count
        test = KeynessTest(in_first[tested], in_second[tested], (one.words, two.words))
        scores = test.wanted_scores(side, min_documents)
        places = np.flatnonzero(scores > -np.inf)
        if min_documents <= 1:
            places = places[leading(scores[places], limit)]
        spreads = [own.spread(keys[tested][places]) for own in sides]
    documents = np.column_stack([own.document_counts for own in spreads])
    on_own_side = np.where(test.leads[places] < 0, documents[:, 1], documents[:, 0])
    rows = np.flatnonzero(on_own_side >= min_documents)
    found = [
        Keyword(
            match=spreads[0].spellings[row] or spreads[1].spellings[row] or "",
            **test.figures(places[row], *documents[row].tolist()),
        )
        for row in rows[leading(scores[places][rows], limit)].tolist()
    ]
    found.sort(key=lambda row: (-row.log_likelihood, row.match))
    return found[: limit or None]
