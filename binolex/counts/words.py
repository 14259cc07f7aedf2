"""How often single words occur in a selection, where that can be known."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from binolex.index.patterns import phrase_pattern
from binolex.records import Coverage
from binolex.store.read import words
from binolex.store.select.selection import Selection
from binolex.store.select.subcorpus import Subcorpus, subcorpus_of
from binolex.store.sources.records import unkept_counts

if TYPE_CHECKING:  # these need numpy, which `order` does without
    from binolex.index.text import StoredText


class WordCounts:
    """Text that lacks what a question `needs` is left out, as it is of that question's pairs."""

    def __init__(self, selection: Selection, needs: Coverage = Coverage.NOTHING) -> None:
        self._selection, self._needs = selection, needs
        self._known: dict[str, int | None] = {}

    def count(self, word: str) -> int | None:
        """None if some of the selected text has kept no count of it."""
        if word not in self._known:
            self._known[word] = self._count(word) if self._is_counted(word) else None
        return self._known[word]

    def counts(self, wanted: Sequence[str]) -> list[int | None]:
        """The same for many single words, with one pass over the text at most."""
        new = [word for word in set(wanted) if word not in self._known]
        if counted := list(filter(self._is_counted, new)):
            self._known |= dict.fromkeys(counted, 0) | self._counts(counted)
        return [self._known.setdefault(word, None) for word in wanted]

    def per_million(self, word: str) -> float | None:
        count = self.count(word)
        return (
            None
            if count is None or not self._subcorpus.words
            else 1e6 * count / self._subcorpus.words
        )

    def _is_counted(self, word: str) -> bool:
        store, short = self._subcorpus.store, self._short_of_text
        if not short:
            return True
        if not all(source.is_whole and source.holds & Coverage.COMMON_WORDS for source in short):
            return False
        if " " in word:
            return bool(words.types_of(store, word))
        abridged = {source.corpus_id for source in short if not source.holds & Coverage.RARE_WORDS}
        return all(words.corpus_counts(store, [corpus], [word]) for corpus in abridged)

    def _count(self, word: str) -> int:
        subcorpus = self._subcorpus
        if subcorpus.is_whole and (" " not in word or words.types_of(subcorpus.store, word)):
            return self._counts([word]).get(word, 0)
        from binolex.index.search import Search

        pattern = (
            phrase_pattern(subcorpus, word)
            if " " in word
            else [words.types_of(subcorpus.store, word)]
        )
        if not (pattern and all(pattern)):
            return 0
        unkept = sum(self._unkept[own] for own in pattern[0] or ()) * (len(pattern) == 1)
        return unkept + sum(map(len, Search(self._text, pattern).spans()))

    def _counts(self, wanted: list[str]) -> dict[str, int]:
        subcorpus, found = self._subcorpus, Counter[str]()
        if subcorpus.is_whole:
            return words.corpus_counts(
                subcorpus.store, [corpus.id for corpus in subcorpus.corpora], wanted
            )
        counts = self._in_sentences
        for word, own in words.word_types(subcorpus.store, wanted):
            found[word] += (counts[own] if own < len(counts) else 0) + self._unkept[own]
        return found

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
