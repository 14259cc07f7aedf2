"""Word sketches: a word's collocates by grammatical relation (Kilgarriff and others 2004)."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property

import numpy as np

from binolex.analysis.collocates import usual_least_count
from binolex.analysis.sketch_dictionary import SketchRow, is_ready_made, ready_made
from binolex.arrays import Floats, Ints, distinct_rows, runs_of
from binolex.counts.association import log_dice, mutual_information
from binolex.counts.capitals import Capitals
from binolex.counts.phrases import Phrase
from binolex.counts.relations import Headword, Linked, Relations, relations_of
from binolex.counts.searching import whole_text_subcorpus
from binolex.counts.selecting import counts_in, counts_of
from binolex.counts.words import WordCounts
from binolex.errors import RequestError, check_optional_number
from binolex.index.grammar import Rule, bundled_grammar, read_grammar
from binolex.index.text import StoredText
from binolex.paths import StrPath
from binolex.records import Attribute
from binolex.store.read import coordinations
from binolex.store.read.coordinations import CountedHit, StoredType
from binolex.store.read.totals import type_totals
from binolex.store.read.words import forms_of
from binolex.store.select.selection import Counted, Selectable, selection_of
from binolex.store.select.subcorpus import Subcorpus, pooled
from binolex.text.spelling import can_be_conjunct, fold

USUAL_ROWS = 10
BOTH = "both"
# In logDice, where each step is a doubling. With less of a lead, a collocate goes with both words.
_CLEAR_LEAD = 1.5
_FOR_ZERO = 0.5
_BY_LEMMA_AND_WORD: tuple[Attribute, Attribute] = ("lemma", "word")
# A common word meets every other common word, as in "bread for". That says nothing about it.
_COMMON_WORD, _LEAST_MI = 500, 3
_TOKENS_FOR_A_COUNT = 5000  # among so many, the tagger's errors alone give a collocate one use

AND_OR = "and_or"
_ROLES = ("and", "or")


def sketch(
    store: Selectable,
    word: str,
    other: str | None = None,
    *,
    pos: str | None = None,
    min_count: int | None = None,
    grammar: StrPath | None = None,
    limit: int | None = USUAL_ROWS,
) -> list[SketchRow]:
    """A lemma's collocates by relation, with the highest logDice first, and `limit` for each.

    `pos` is the word's own part of speech, by default its commonest. Without a `min_count`, what
    chance could explain is left out. With `other`, the rows run from what goes with the word to
    what goes with the other, and `limit` is for each of the two. A language that has no `grammar`
    has only and_or. The starter has the plain sketches of its commonest lemmas, ready made.
    """
    check_optional_number("min_count", min_count, 0)
    check_optional_number("limit", limit, 0)
    selection = selection_of(store)
    if is_ready_made(selection, word, other, pos, min_count, grammar):
        return ready_made(word, pos, limit)
    with selection.store.snapshot():
        text = StoredText(whole_text_subcorpus(selection))
        rules = rules_for(text, grammar)
        if not rules:
            counts_of(selection)  # which says so, if the text has no pairs either
        (first,) = sketches_of(relations_of(text, rules, word, pos), min_count)
        if other is None:
            return first.best_rows(limit)
        (second,) = sketches_of(relations_of(text, rules, other, first.headword.pos), min_count)
        if first.headword == second.headword:
            raise RequestError(
                f"Both are forms of {first.headword.lemma!r}. Give two different words."
            )
        return [row for name in first.names for row in _difference(first, second, name, limit)]


def rules_for(text: StoredText, grammar: StrPath | None) -> list[Rule]:
    path = grammar or bundled_grammar(text.subcorpus.language)
    return read_grammar(text, path) if path else []


def sketches_of(relations: Relations, min_count: int | None) -> Iterator["Sketch"]:
    """A sketch for each headword of the relations."""
    subcorpus = relations.text.subcorpus
    frequencies = WordCounts(subcorpus.selection, subcorpus.needs)
    return (Sketch(relations, own, frequencies, min_count) for own in relations.linked())


class Sketch:
    def __init__(
        self, relations: Relations, linked: Linked, frequencies: WordCounts, min_count: int | None
    ) -> None:
        self._relations, self._frequencies = relations, frequencies
        self.headword, self._windows, self._links, self._attributes = linked
        self._subcorpus = relations.text.subcorpus
        self.names = [*relations.names, AND_OR]
        self._partners = Partners(self._subcorpus, self.headword)
        self._size = sum(map(len, self._windows))
        self._least_count = usual_least_count(self._size, "log_dice", min_count)
        self._is_sifted = min_count is None and self._size >= _COMMON_WORD
        if self._is_sifted:
            self._least_count = max(self._least_count, self._size // _TOKENS_FOR_A_COUNT)
        self.counts = cache(self._counts)

    def best_rows(self, limit: int | None) -> list[SketchRow]:
        best = {name: _highest(self.common(name), limit) for name in self.names}
        return [row for name, words in best.items() for row in self.rows(name, words)]

    def _collocate_types(self, relation: str) -> Ints:
        found = (
            own[links]
            for own, links in zip(self._windows, self._links.get(relation, ()), strict=False)
        )
        return np.concatenate([np.zeros(0, np.int32), *found])

    def _counts(self, relation: str) -> Counter[str]:
        if relation == AND_OR:
            return self._partners.counts
        values, numbers = self._attributes.numbering("lemma")
        met, counts = runs_of(np.sort(numbers.take(self._collocate_types(relation))))
        return Counter({values[n]: int(count) for n, count in zip(met, counts, strict=True)})

    def common(self, relation: str) -> dict[str, float]:
        """The logDice of the collocates that are words, and are met often enough."""
        counts = self.counts(relation)
        words = [
            w for w, count in counts.items() if count >= self._least_count and can_be_conjunct(w)
        ]
        together, own = self._with_frequencies(relation, words)
        scores = log_dice(together, self._size, own).tolist()
        strengths = mutual_information(together, self._size, own, self._subcorpus.words).tolist()
        return {
            word: score
            for word, score, strength in zip(words, scores, strengths, strict=True)
            if strength >= _LEAST_MI or not self._is_sifted
        }

    def scores(self, relation: str, words: Sequence[str]) -> list[float]:
        together, own = self._with_frequencies(relation, words)
        found: list[float] = log_dice(together, max(self._size, 1), own).tolist()
        return found

    def _with_frequencies(self, relation: str, words: Sequence[str]) -> tuple[Floats, Floats]:
        """A collocate's own frequency is in the parts of speech that it can have here."""
        together = np.array([self.counts(relation)[word] or _FOR_ZERO for word in words], float)
        own = self._frequencies.of_values("lemma", words, self._tags(relation))
        return together, np.maximum(own, together)

    def _tags(self, relation: str) -> list[str]:
        if relation == AND_OR:
            return [self.headword.pos] if self.headword.pos else []
        return self._relations.collocate_tags(relation)

    def rows(self, relation: str, words: Sequence[str]) -> list[SketchRow]:
        counts = self.counts(relation)
        used = [word for word in words if counts[word]]
        if relation == AND_OR:
            wordings = self._partners.usual_orders(used)
        else:
            wordings = {word: (own, None) for word, own in self._wordings(relation, used).items()}
        return [
            SketchRow(
                relation,
                self._capitals.of(word),
                counts[word],
                score if counts[word] else None,
                *wordings.get(word, ("", None)),
                *self.headword,
            )
            for word, score in zip(words, self.scores(relation, words), strict=True)
        ]

    def _wordings(self, relation: str, words: Iterable[str]) -> dict[str, str]:
        """Each collocate's commonest wording, as "loaf of bread". The shortest breaks a tie."""
        (lemmas, lemma_of), (spelled, word_of) = map(self._attributes.numbering, _BY_LEMMA_AND_WORD)
        met, wanted = np.unique(lemma_of.take(self._collocate_types(relation))), set(words)
        is_wanted = np.zeros(len(lemmas), bool)
        is_wanted[[number for number in met.tolist() if lemmas[number] in wanted]] = True
        parts, centre = [], self._relations.before
        for windows, links in zip(self._windows, self._links.get(relation, ()), strict=False):
            collocates = lemma_of.take(windows[links])
            rows, columns, collocates = (own[is_wanted[collocates]] for own in (*links, collocates))
            places = np.arange(windows.shape[1])
            first, last = np.minimum(columns, centre)[:, None], np.maximum(columns, centre)[:, None]
            tokens = word_of.take(windows[rows]) * ((first <= places) & (places <= last))
            parts.append(np.column_stack([collocates, tokens]))
        if not parts:
            return {}
        distinct, counts = distinct_rows(np.vstack(parts))
        most, options = np.zeros(len(lemmas), np.int64), defaultdict(list)
        np.maximum.at(most, distinct[:, 0], counts)
        for lemma, *numbers in distinct[counts == most[distinct[:, 0]]].tolist():
            options[lemmas[lemma]].append([spelled[number] for number in numbers if number])
        return {
            lemma: " ".join(map(self._capitals.of, min(own, key=_brevity))).replace(" ,", ",")
            for lemma, own in options.items()
        }

    @cached_property
    def _capitals(self) -> Capitals:
        return Capitals(self._subcorpus.store, self._subcorpus.language)


def _brevity(words: list[str]) -> tuple[int, list[str]]:
    return len(words), words


def _highest(scores: dict[str, float], limit: int | None) -> list[str]:
    return sorted(scores, key=lambda word: (-scores[word], word))[: limit or None]


def _difference(first: Sketch, second: Sketch, relation: str, limit: int | None) -> list[SketchRow]:
    words = sorted({*first.common(relation), *second.common(relation)})
    of_first, of_both, of_second = dict[str, float](), dict[str, float](), dict[str, float]()
    leads = {}
    for word, one, two in zip(
        words, first.scores(relation, words), second.scores(relation, words), strict=True
    ):
        leads[word] = one - two
        in_first, in_second = first.counts(relation)[word], second.counts(relation)[word]
        if not in_second or (in_first and one - two >= _CLEAR_LEAD):
            of_first[word] = one
        elif not in_first or two - one >= _CLEAR_LEAD:
            of_second[word] = two
        else:
            of_both[word] = min(one, two)
    found, half = [], math.ceil((limit or 0) / 2)
    for side, scores, most in (
        (first.headword.lemma, of_first, limit),
        (BOTH, of_both, half),
        (second.headword.lemma, of_second, limit),
    ):
        chosen = sorted(_highest(scores, most), key=lambda word: -leads[word])
        rows = zip(chosen, first.rows(relation, chosen), second.rows(relation, chosen), strict=True)
        for word, own, other in rows:
            typical = other if scores is of_second else own
            found.append(
                replace(
                    own,
                    wording=typical.wording,
                    share=typical.share,
                    other_count=other.count,
                    other_log_dice=other.log_dice,
                    goes_with=side,
                    lead=leads[word],
                )
            )
    return found


class Partners:
    """The relation and_or: the words of the same part of speech that are joined to a headword.

    It is read off the counted pairs, and not matched by rules, so it knows their order.
    """

    def __init__(self, subcorpus: Subcorpus, headword: Headword) -> None:
        self._subcorpus, store = subcorpus, subcorpus.store
        self._lemma = fold(headword.lemma, subcorpus.language)
        tags = (headword.pos,) if headword.pos else ()
        selections = {
            role: subcorpus.selection.counting("lemma", Counted(role, pos=tags)) for role in _ROLES
        }
        self._counts = {
            role: counts_in(pooled(own, subcorpus.needs)) for role, own in selections.items()
        }
        used, times = type_totals(store, subcorpus.everything, [self._lemma])
        totals = dict(zip(used.tolist(), times.tolist(), strict=True))
        self._types: dict[str, dict[str, list[StoredType]]] = defaultdict(lambda: defaultdict(list))
        self.counts = Counter[str]()
        for role, counts in self._counts.items():
            for own in coordinations.types_touching(store, [self._lemma], counts.counted_types):
                if own.id in totals:
                    first, second = own.lemmas
                    partner = second if first == self._lemma else first
                    self._types[partner][role].append(own)
                    self.counts[partner] += totals[own.id]
        for form in forms_of(store, headword.lemma):  # as in "sharp or sharper"
            del self.counts[form]

    def usual_orders(self, partners: Iterable[str]) -> dict[str, tuple[str, float | None]]:
        """Each partner's pair in its commoner order and conjunction, with that order's share."""
        capitals, found = Capitals(self._subcorpus.store, self._subcorpus.language), {}
        for partner in partners:
            uses = {
                role: list(coordinations.uses(self._subcorpus, types))
                for role, types in self._types[partner].items()
            }
            counts = self._counts[max(uses, key=lambda role: sum(use.times for use in uses[role]))]
            phrase = counts.commoner_first(
                Phrase.of((self._lemma, partner), uses[counts.role], "lemma")
            )
            wording = counts.joiner.join(capitals.of_phrase(phrase))
            found[partner] = wording, counts.tally(phrase).share
        return dict(found)

    def hits(self, partner: str | None) -> list[CountedHit]:
        chosen = list(self.counts) if partner is None else [partner]
        types = [own for name in chosen for listed in self._types[name].values() for own in listed]
        return coordinations.hits(self._subcorpus, types)
