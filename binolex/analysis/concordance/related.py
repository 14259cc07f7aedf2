"""Finds the lines behind a row of a sketch."""

from collections.abc import Iterator

import numpy as np

from binolex.analysis.concordance.counted import CountedHits
from binolex.analysis.sketch import AND_OR, Partners, rules_for
from binolex.arrays import Ints
from binolex.counts.relations import Linker, Relations, relations_of
from binolex.errors import check_choice
from binolex.index.expressions import escaped
from binolex.index.search import Search, Spans
from binolex.index.text import StoredText
from binolex.index.tree import Pattern, Token, Value
from binolex.paths import StrPath
from binolex.store.read.words import is_lemma
from binolex.text.spelling import typed_word


class Related:
    """A span from the first word of each link to its last."""

    def __init__(self, relations: Relations, name: str, other: Value | None) -> None:
        self._relations, self._name, text = relations, name, relations.text
        self._linker, self.blocks = (
            Linker(relations, text.attributes, other),
            relations.tokens.blocks,
        )
        if other:
            self.blocks = np.intersect1d(self.blocks, Search(text, Pattern((Token(other),))).blocks)

    def spans(self, blocks: Ints | None = None) -> Iterator[Spans]:
        relations = self._relations
        for tokens in relations.tokens.spans(self.blocks if blocks is None else blocks):
            rows, columns = self._linker.links(self._name, relations.windows(tokens))
            own = tokens.starts[rows]
            other = own + columns - relations.before
            yield Spans(tokens.run, np.minimum(own, other), np.maximum(own, other) + 1)

    def total(self) -> int:
        return sum(map(len, self.spans()))


def related(
    text: StoredText,
    word: str,
    collocate: str | None,
    relation: str,
    pos: str | None,
    grammar: StrPath | None,
) -> Related | CountedHits:
    rules, language = rules_for(text, grammar), text.subcorpus.language
    every = relations_of(text, rules, word, pos)
    check_choice(f"A relation of {every.headword.lemma!r}", relation, [*every.names, AND_OR])
    if relation == AND_OR:
        partner = collocate and typed_word(collocate, language)
        return CountedHits.of(Partners(text.subcorpus, every.headword).hits(partner))
    if collocate is None:
        return Related(every, relation, None)
    lemma = collocate if is_lemma(text.store, collocate) else typed_word(collocate, language)
    return Related(every, relation, Value("lemma", escaped(lemma)))
