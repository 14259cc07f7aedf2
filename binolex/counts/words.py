"""How often single words occur in a selection, where that can be known."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from binolex.records import Holds
from binolex.store.read import words
from binolex.store.read.sentences import sentences_with, token_runs
from binolex.store.select.scope import Scope, scope_of
from binolex.store.select.selection import Selection
from binolex.store.sources.records import unkept_counts


class WordCounts:
    """Text that lacks what a question `needs` is left out, as it is of that question's pairs."""

    def __init__(self, selection: Selection, needs: Holds = Holds.NOTHING) -> None:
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
        return None if count is None or not self._scope.words else 1e6 * count / self._scope.words

    def _is_counted(self, word: str) -> bool:
        store, short = self._scope.store, self._short_of_text
        if not short:
            return True
        if not all(source.is_whole and source.holds & Holds.COMMON_WORDS for source in short):
            return False
        if " " in word:
            return bool(words.forms_of(store, word))
        abridged = {source.corpus_id for source in short if not source.holds & Holds.RARE_WORDS}
        return all(words.corpus_counts(store, [corpus], [word]) for corpus in abridged)

    def _count(self, word: str) -> int:
        scope = self._scope
        if " " in word and not words.forms_of(scope.store, word):
            return self._phrase_count(word)
        if scope.is_whole:
            return self._counts([word]).get(word, 0)
        forms = words.forms_of(scope.store, word)
        sentences = sentences_with(scope, [forms]) if forms else ()
        in_sentences = sum(form in forms for _, tokens in sentences for form in tokens)
        return in_sentences + sum(self._unkept[form] for form in forms)

    def _counts(self, wanted: list[str]) -> dict[str, int]:
        scope, found = self._scope, Counter[str]()
        if scope.is_whole:
            return words.corpus_counts(scope.store, [corpus.id for corpus in scope.corpora], wanted)
        for word, form in words.word_forms(scope.store, wanted):
            found[word] += self._in_sentences[form] + self._unkept[form]
        return found

    @cached_property
    def _in_sentences(self) -> Counter[int]:
        """By form id."""
        import numpy as np

        from binolex.arrays import parse_numbers

        totals = np.zeros(0, np.int64)
        for run in token_runs(self._scope, gap=0):
            own = np.bincount(parse_numbers(run.form_ids, np.int32), minlength=len(totals))
            totals = own + np.pad(totals, (0, len(own) - len(totals)))
        forms = np.flatnonzero(totals)
        return Counter(dict(zip(forms.tolist(), totals[forms].tolist(), strict=True)))

    def _phrase_count(self, phrase: str) -> int:
        from binolex.text.tokens import split_tokens

        forms = split_tokens(phrase, self._scope.language)
        slots = [words.forms_of(self._scope.store, form) for form in forms]
        sentences = sentences_with(self._scope, slots) if slots and all(slots) else ()
        return sum(
            all(map(set.__contains__, slots, tokens[start : start + len(slots)]))
            for _, tokens in sentences
            for start in range(len(tokens) - len(slots) + 1)
            if tokens[start] in slots[0]
        )

    @cached_property
    def _scope(self) -> Scope:
        return scope_of(self._selection, self._needs)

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
