"""One good sentence in which some items stand in a given order."""

from collections.abc import Sequence
from dataclasses import dataclass

from binolex.analysis.good_examples import Candidate, fault_measure
from binolex.bundled import look_up
from binolex.counts.meaning import as_meant
from binolex.counts.selecting import counts_in
from binolex.records import Coverage, Words
from binolex.store.read import coordinations
from binolex.store.read.coordinations import CountedHit
from binolex.store.read.sentences import sentences_numbered
from binolex.store.select.selection import Selectable, selection_of
from binolex.store.select.subcorpus import Subcorpus, pooled

_MOST_READ, _LONGEST = 60, 240  # sentences, and characters in one


@dataclass(frozen=True)
class Example:
    """A sentence, and the document that it is from."""

    sentence: str
    document: str


def example(store: Selectable, items: Sequence[str]) -> Example | None:
    """A sentence that has these items in this order, if the text has one that may be shown."""
    selection, typed = as_meant(selection_of(store), items)
    counts = counts_in(pooled(selection, selection.counted.needs | Coverage.PAIR_SENTENCES))
    lemmas = counts.finder.identify([typed.items])[0].lemmas
    if selection.store.is_starter:
        found = look_up("examples", example_key(lemmas, counts.role))
        return Example(*found) if found and not selection.conditions else None
    types = coordinations.types_of(selection.store, [lemmas], counts.counted_types)
    as_typed = [own for own in types if own.forms == typed.items]
    inflected = [own for own in types if own.lemmas == lemmas and selection.unit == "lemma"]
    hits = coordinations.hits(counts.subcorpus, as_typed) or coordinations.hits(
        counts.subcorpus, inflected
    )
    if not hits:  # which spares loading the list of common words
        return None
    hits = [hit for hit in hits if not hit.in_list] or hits
    candidates = _rated(counts.subcorpus, hits[:: len(hits) // _MOST_READ + 1])
    best = min((own for own in candidates if len(own[1]) <= _LONGEST), default=None)
    return best and Example(*best[1:])


def example_key(lemmas: Words, role: str) -> str:
    """In the starter's table of examples."""
    return f"{','.join(lemmas)} {role}"


def _rated(subcorpus: Subcorpus, hits: Sequence[CountedHit]) -> list[tuple[float, str, str]]:
    """Each one's faults, its sentence and its document."""
    stored = sentences_numbered(subcorpus.store, [hit.sentence_id for hit in hits])
    sentences = [stored[hit.sentence_id] for hit in hits]
    candidates = [
        Candidate.of(own.text, hit.char_start, hit.char_end)
        for hit, own in zip(hits, sentences, strict=True)
    ]
    faults = fault_measure(subcorpus, candidates)
    return [
        (faults(own), sentence.text, sentence.document)
        for own, sentence in zip(candidates, sentences, strict=True)
    ]
