"""How often single words occur in a selection, where that can be known."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from binolex.counts.shares import per_million
from binolex.errors import RequestError
from binolex.records import Attribute, Coverage
from binolex.store.read import words
from binolex.store.select.selection import Selection
from binolex.store.select.subcorpus import Subcorpus, subcorpus_of
from binolex.store.sources.records import unkept_counts

if TYPE_CHECKING:  # these need numpy, which `order` does without
    from binolex.arrays import Ints
    from binolex.index.text import StoredText

_FEW_WORDS = 10  # which are found sooner one by one


class WordCounts:
    """Text that lacks what a question `needs` is left out, as it is of that question's pairs."""

    def __init__(self, selection: Selection, needs: Coverage = Coverage.NOTHING) -> None:
        self._selection, self._needs = selection, needs
        self._known: dict[str, int | None] = {}
        self._of_values: dict[object, dict[str, int]] = defaultdict(dict)

    def count(self, word: str) -> int | None:
        """None if some of the selected text has kept no count of it."""
        if word not in self._known:
            self._known[word] = self._count(word) if self._is_counted(word) else None
        return self._known[word]

    def counts(self, wanted: Sequence[str]) -> list[int | None]:
        """The same for many single words, with one pass over the text at most."""
        new = [word for word in set(wanted) if word not in self._known]
        if len(new) < _FEW_WORDS:
            return list(map(self.count, wanted))
        if counted := list(filter(self._is_counted, new)):
            self._known.update(zip(counted, self.of_values("word", counted), strict=True))
        return [self._known.setdefault(word, None) for word in wanted]

    def per_million(self, word: str) -> float | None:
        count = self.count(word)
        return None if count is None else per_million(count, self._subcorpus.words)

    def by_type(self, size: int) -> "Ints":
        """The count of each type, by its id. `size` is the number of types in the store."""
        import numpy as np

        from binolex.arrays import parse_numbers

        subcorpus, counts = self._subcorpus, np.zeros(size, np.int64)
        if not self._has_common_words:
            raise RequestError(
                "Some of this text came without its sentences, and has counts of its words only "
                "for whole files, if at all. Select whole corpora, or other text.",
                see="select()",
            )
        if subcorpus.is_whole:
            corpora = [corpus.id for corpus in subcorpus.corpora]
            np.add.at(counts, *map(parse_numbers, words.all_type_counts(subcorpus.store, corpora)))
        else:
            counts[: len(self._in_sentences)] = self._in_sentences
            counts[list(self._unkept)] += np.array(list(self._unkept.values()), np.int64)
        return counts

    @cached_property
    def _has_common_words(self) -> bool:
        return all(
            own.is_whole and own.holds & Coverage.COMMON_WORDS for own in self._short_of_text
        )

    def _is_counted(self, word: str) -> bool:
        store, short = self._subcorpus.store, self._short_of_text
        if not short:
            return True
        if not self._has_common_words:
            return False
        if " " in word:
            return bool(words.types_of(store, word))
        abridged = {source.corpus_id for source in short if not source.holds & Coverage.RARE_WORDS}
        return all(words.corpus_counts(store, [corpus], [word]) for corpus in abridged)

    def _count(self, word: str) -> int:
        subcorpus = self._subcorpus
        if subcorpus.is_whole and (" " not in word or words.types_of(subcorpus.store, word)):
            return self.of_values("word", [word])[0]
        from binolex.index.search import Search
        from binolex.index.tree import Pattern, Token, Types
        from binolex.text.tokens import split_tokens

        types = [words.types_of(subcorpus.store, word)]
        if " " in word and not types[0]:
            tokens = split_tokens(word, subcorpus.language)
            types = [words.types_of(subcorpus.store, token) for token in tokens]
        if not (types and all(types)):
            return 0
        unkept = sum(self._unkept[own] for own in types[0]) * (len(types) == 1)
        pattern = Pattern(tuple(Token(Types(tuple(own))) for own in types))
        return unkept + Search(self._text, pattern).total()

    def of_values(
        self, attribute: Attribute, values: Sequence[str], tags: Collection[str] = ()
    ) -> list[int]:
        """The tokens of each of these words or lemmas, or those with one of some tags."""
        known = self._of_values[attribute, frozenset(tags)]
        if new := [value for value in values if value not in known]:
            known.update(zip(new, self._looked_up(attribute, new, tags), strict=True))
        return [known[value] for value in values]

    def _looked_up(
        self, attribute: Attribute, values: Sequence[str], tags: Collection[str]
    ) -> list[int]:
        subcorpus, found = self._subcorpus, Counter[str]()
        types = words.word_types(subcorpus.store, values, attribute, tags)
        value_of = {own: value for value, own in types}
        if subcorpus.is_whole:
            corpora = [corpus.id for corpus in subcorpus.corpora]
            counts = words.counts_of_types(subcorpus.store, corpora, list(value_of))
        else:
            kept = self._in_sentences
            counts = {n: (kept[n] if n < len(kept) else 0) + self._unkept[n] for n in value_of}
        for own, count in counts.items():
            found[value_of[own]] += count
        return [found[value] for value in values]

    @cached_property
    def _text(self) -> "StoredText":
        from binolex.index.text import StoredText

        return StoredText(self._subcorpus)

    @cached_property
    def _in_sentences(self) -> list[int]:
        """By type id."""
        counts: list[int] = self._text.type_counts().tolist()
        return counts

    @cached_property
    def _subcorpus(self) -> Subcorpus:
        return subcorpus_of(self._selection, self._needs)

    @cached_property
    def _short_of_text(self) -> list[words.SelectedSource]:
        return words.sources_short_of_text(self._subcorpus)

    @cached_property
    def _unkept(self) -> Counter[int]:
        counts: Counter[int] = Counter()
        for source in self._short_of_text:
            ids, times = unkept_counts(self._subcorpus.store.connection, source.id)
            counts.update(dict(zip(ids, times, strict=True)))
        return counts
