"""Sets a hit in its sentence."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from itertools import islice
from typing import Any

from binolex.analysis.concordance.literal import PhraseHit
from binolex.records import ADJECTIVES, ROLES, Metadata, Shape, Span
from binolex.store.read.coordinations import CountedHit, hits_in
from binolex.store.read.sentences import StoredSentence, sentences_numbered
from binolex.store.read.words import types_numbered
from binolex.store.select.metadata import document_metadata
from binolex.store.select.selection import Store
from binolex.store.select.subcorpus import Subcorpus
from binolex.store.sources.paths import distinct_names
from binolex.text.tokens import split_tokens

_FIRST_BATCH, _LARGEST_BATCH = 26, 2000  # at first, a table's lines and one more

Hit = CountedHit | PhraseHit


@dataclass(frozen=True)
class Line:
    """One token in its sentence. The fields from `first_word` on are set if it holds a pair."""

    left: str
    match: str
    right: str
    corpus: str
    source: str
    document: str
    sentence_id: int
    char_start: int
    metadata: Metadata
    first_word: str | None = None
    second_word: str | None = None
    conjunction: str | None = None
    pos: str | None = None
    in_list: int | None = None
    method: str | None = None
    score: float | None = None
    items: list[str] | None = None  # of a phrase pair, a list, or two words in a frame
    counted: bool = False  # whether the match holds a token of a count
    before: str | None = None  # the sentences around it, if they were asked for
    after: str | None = None
    counted_span: Span | None = None  # in characters

    @property
    def id(self) -> str:
        """What a correction calls the line: its sentence and first character, as in 12@34.

        A pair of words may start where a list does, so a longer hit has its end too: 12@34-56.
        """
        start, end = self.counted_span or (self.char_start, self.char_start + len(self.match))
        is_longer = self.items or (not self.method and len(self.match.split()) > 3)
        return f"{self.sentence_id}@{start}{f'-{end}' if is_longer else ''}"


class Locator:
    """Finds hits in the characters of their sentences. It reads each type's form once."""

    def __init__(self, store: Store) -> None:
        self._store, self._forms = store, dict[int, str]()

    def located(self, hits: Sequence[Hit]) -> Iterator[tuple[Hit, StoredSentence, Span]]:
        sentences = sentences_numbered(self._store, [hit.sentence_id for hit in hits])
        phrases = sorted(
            (hit for hit in hits if isinstance(hit, PhraseHit)), key=lambda hit: len(hit.types)
        )
        types = {hit.sentence_id: hit.types for hit in phrases}  # the longest in each sentence
        new = list(set[int]().union(*types.values()) - self._forms.keys())
        forms = (own.form for own in types_numbered(self._store, new))
        self._forms.update(zip(new, forms, strict=True))
        spans = {
            number: token_spans(sentences[number].text, map(self._forms.__getitem__, own))
            for number, own in types.items()
        }
        for hit in hits:
            sentence = sentences[hit.sentence_id]
            if isinstance(hit, PhraseHit):
                own = spans[hit.sentence_id]
                yield hit, sentence, (own[hit.first_token][0], own[len(hit.types) - 1][1])
            else:
                yield hit, sentence, (hit.char_start, hit.char_end)


class LineMaker:
    """Makes a line of each hit. The subcorpus says which coordinations are counted."""

    def __init__(self, subcorpus: Subcorpus, context: int = 0) -> None:
        self._subcorpus, self._store, self._context = subcorpus, subcorpus.store, context
        self._metadata = lru_cache(1)(partial(document_metadata, subcorpus.store))
        self._names = cache(partial(distinct_names, subcorpus.store))
        self._locator, counted = Locator(subcorpus.store), subcorpus.selection.counted
        # A pattern may hold any conjunction.
        roles = () if counted.conjunction == ADJECTIVES else ROLES
        self._pairs = [replace(counted, conjunction=role, items="words") for role in roles]

    def __call__(self, hits: Iterable[Hit]) -> Iterator[Line]:
        remaining, size = iter(hits), _FIRST_BATCH
        while batch := list(islice(remaining, size)):
            uses = self._uses_around(batch)
            for hit, sentence, span in self._locator.located(batch):
                held = _held(uses[hit.sentence_id], span) if isinstance(hit, PhraseHit) else hit
                yield self._line(hit.sentence_id, sentence, span, held)
            size = min(4 * size, _LARGEST_BATCH)

    def _uses_around(self, hits: list[Hit]) -> dict[int, list[CountedHit]]:
        longer = [
            hit.sentence_id
            for hit in hits
            if isinstance(hit, PhraseHit) and len(hit.types) > hit.first_token + 1
        ]
        found = defaultdict(list)
        for use in hits_in(self._subcorpus, longer, self._pairs) if longer else ():
            found[use.sentence_id].append(use)
        return found

    def _line(
        self, number: int, sentence: StoredSentence, span: Span, held: CountedHit | None
    ) -> Line:
        text, document, (start, end) = sentence.text, sentence.document_id, span
        source = self._names(sentence.source).get(document, sentence.source)
        return Line(
            left=text[:start],
            match=text[start:end],
            right=text[end:],
            corpus=sentence.corpus,
            source=source,
            document=source if sentence.document == sentence.source else sentence.document,
            sentence_id=number,
            char_start=start,
            metadata=self._metadata(document),
            **(_facts(held) if held else {}),
            **(self._neighbours(number, document) if self._context else {}),
        )

    def _neighbours(self, number: int, document: int) -> dict[str, Any]:
        ids = list(range(number - self._context, number + self._context + 1))
        near = sentences_numbered(self._store, ids).items()
        texts = {other: own.text for other, own in near if own.document_id == document}
        return {
            "before": " ".join(text for other, text in texts.items() if other < number),
            "after": " ".join(text for other, text in texts.items() if other > number),
        }


def _held(uses: list[CountedHit], span: Span) -> CountedHit | None:
    """The counted use that is the whole match, or else the first that lies within it."""
    inside = [use for use in uses if span[0] <= use.char_start and use.char_end <= span[1]]
    return min(inside, key=lambda use: (use.char_start, use.char_end) != span, default=None)


def _facts(token: CountedHit) -> dict[str, Any]:
    own = token.type
    facts = {
        "conjunction": own.conjunction,
        "pos": own.pos,
        "method": token.method,
        "score": token.score,
        "counted": own.shape != Shape.ECHO,
        "counted_span": (token.char_start, token.char_end),
    }
    if not Shape(own.shape).is_bare:
        return facts | {"items": list(own.forms)}
    return facts | {
        "first_word": own.lemmas[0],
        "second_word": own.lemmas[1],
        "in_list": token.in_list,
    }


def token_spans(text: str, forms: Iterable[str]) -> list[Span]:
    """Where each form stands. Words that a contraction hides, as "zum" does, share its span."""
    spans: list[Span] = []
    position = 0
    hidden = False
    for form in forms:
        start = text.find(form, position)
        follows = start >= 0 and not text[position:start].strip(" _*")
        after = text[start + len(form) : start + len(form) + 1]
        if follows and not (hidden and after.isalpha()):
            spans.append((start, start + len(form)))
            hidden = False
        elif hidden:
            spans.append(spans[-1])
        else:
            start = position + (text[position : position + 1] == " ")
            end = start + len(next(iter(split_tokens(text[start : start + 100])), ""))
            glued = spans and spans[-1][1] == start
            spans.append((spans[-1][0] if glued else start, end))
            hidden = True
        position = spans[-1][1]
    return spans
