"""How often single words occur in a selection, where that can be known."""

from collections import Counter
from functools import cached_property

from binolex.records import Holds
from binolex.store import words
from binolex.store.scope import Scope, scope_of
from binolex.store.selection import Selection
from binolex.store.sentences import sentences_with
from binolex.store.sources import unkept_counts


class WordCounts:
    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        self._known: dict[str, int | None] = {}

    def count(self, word: str) -> int | None:
        """None if some of the selected text has kept no count of it."""
        if word not in self._known:
            self._known[word] = self._count(word) if self._is_counted(word) else None
        return self._known[word]

    def per_million(self, word: str) -> float | None:
        count = self.count(word)
        return None if count is None or not self._words else 1e6 * count / self._words

    def _is_counted(self, word: str) -> bool:
        store, short = self._scope.store, self._short_of_text
        if not all(source.is_whole and source.holds & Holds.COMMON_WORDS for source in short):
            return False
        if " " in word:
            return bool(words.forms_of(store, word)) or not short
        abridged = {source.corpus_id for source in short if not source.holds & Holds.RARE_WORDS}
        return all(words.corpus_count(store, [corpus], word) for corpus in abridged)

    def _count(self, word: str) -> int:
        scope = self._scope
        if " " in word and not words.forms_of(scope.store, word):
            return self._phrase_count(word)
        if scope.is_whole:
            return words.corpus_count(scope.store, [corpus.id for corpus in scope.corpora], word)
        forms = words.forms_of(scope.store, word)
        sentences = sentences_with(scope, [forms]) if forms else ()
        in_sentences = sum(form in forms for _, tokens in sentences for form in tokens)
        return in_sentences + sum(self._unkept[form] for form in forms)

    def _phrase_count(self, phrase: str) -> int:
        from binolex.text.tokens import split_tokens

        slots = [words.forms_of(self._scope.store, form) for form in split_tokens(phrase)]
        sentences = sentences_with(self._scope, slots) if slots and all(slots) else ()
        return sum(
            all(map(set.__contains__, slots, tokens[start : start + len(slots)]))
            for _, tokens in sentences
            for start in range(len(tokens) - len(slots) + 1)
            if tokens[start] in slots[0]
        )

    @cached_property
    def _scope(self) -> Scope:
        return scope_of(self._selection)

    @cached_property
    def _words(self) -> int:
        return words.total_words(self._scope)

    @cached_property
    def _short_of_text(self) -> list[words.SelectedSource]:
        return words.sources_short_of_text(self._scope)

    @cached_property
    def _unkept(self) -> Counter[int]:
        counts: Counter[int] = Counter()
        for source in self._short_of_text:
            ids, times = unkept_counts(self._scope.store.connection, source.id)
            counts.update(dict(zip(ids, times, strict=True)))
        return counts
