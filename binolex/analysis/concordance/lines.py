"""Sets a hit in its sentence."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial

from binolex.analysis.concordance.literal import PhraseHit
from binolex.records import Metadata, Shape
from binolex.store.read.coordinations import CountedHit, hit_at
from binolex.store.read.sentences import fetch_sentence
from binolex.store.read.words import types_numbered
from binolex.store.select.metadata import document_metadata
from binolex.store.select.subcorpus import Subcorpus
from binolex.store.sources.paths import distinct_names
from binolex.text.tokens import split_tokens

Hit = CountedHit | PhraseHit


@dataclass(frozen=True)
class Line:
    """One token in its sentence. The fields from `first_word` on are set if it is counted."""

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
    counted: bool = False  # whether the match is a token of a count

    @property
    def id(self) -> str:
        """What a judgement calls it. Two words may start where a list does, so that has its end."""
        is_longer = self.items or (not self.method and len(self.match.split()) > 3)
        end = f"-{self.char_start + len(self.match)}" if is_longer else ""
        return f"{self.sentence_id}@{self.char_start}{end}"


class LineMaker:
    """It reads each document's facts once. The subcorpus says what is counted."""

    def __init__(self, subcorpus: Subcorpus) -> None:
        self._subcorpus, self._store = subcorpus, subcorpus.store
        self._metadata = lru_cache(1)(partial(document_metadata, subcorpus.store))
        self._names = cache(partial(distinct_names, subcorpus.store))

    def __call__(self, hit: Hit) -> Line:
        sentence = fetch_sentence(self._store, hit.sentence_id)
        text, document = sentence.text, sentence.document_id
        if isinstance(hit, PhraseHit):
            spans = token_spans(text, [own.form for own in types_numbered(self._store, hit.types)])
            start, end = spans[hit.first_token][0], spans[-1][1]
            is_long = len(spans) > hit.first_token + 1
            place = hit.sentence_id, start, end
            token = hit_at(self._subcorpus, document, place) if is_long else None
        else:
            token, start, end = hit, hit.char_start, hit.char_end
        source = self._names(sentence.source).get(document, sentence.source)
        line = Line(
            left=text[:start],
            match=text[start:end],
            right=text[end:],
            corpus=sentence.corpus,
            source=source,
            document=source if sentence.document == sentence.source else sentence.document,
            sentence_id=hit.sentence_id,
            char_start=start,
            metadata=self._metadata(document),
        )
        return _with_facts(line, token) if token else line


def _with_facts(line: Line, token: CountedHit) -> Line:
    own = token.type
    line = replace(
        line,
        conjunction=own.conjunction,
        pos=own.pos,
        method=token.method,
        score=token.score,
        counted=own.shape != Shape.ECHO,
    )
    if not Shape(own.shape).is_bare:
        return replace(line, items=list(own.forms))
    return replace(line, first_word=own.lemmas[0], second_word=own.lemmas[1], in_list=token.in_list)


def token_spans(text: str, forms: list[str]) -> list[tuple[int, int]]:
    """Where each form stands. Words that a contraction hides, as "zum" does, share its span."""
    spans: list[tuple[int, int]] = []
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
