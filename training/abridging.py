"""Makes a small store of a large one: the counts of its common pairs, and its order models.

Documents that have a year stay apart, so that trends and authors are exact. The others are pooled
where all their metadata is the same. docs/starter.md says what such a store can answer.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from binolex.counts.damping import USUAL_DOCUMENTS, worths
from binolex.counts.dispersion import document_ranks
from binolex.counts.interface import Counts, PairCounts
from binolex.counts.phrases import Phrase, phrases_in
from binolex.counts.selecting import counts_in
from binolex.counts.shares import Tally
from binolex.counts.strata import ENOUGH_USES
from binolex.index.text import word_counts
from binolex.ordering.asking import in_batches
from binolex.ordering.models.loading import load_model
from binolex.paths import StrPath
from binolex.records import (
    ADJECTIVES,
    ROLES,
    Batch,
    CoordinationType,
    Coverage,
    Document,
    Item,
    Shape,
    TokenType,
)
from binolex.store.file.files import new_file
from binolex.store.file.opening import open_store
from binolex.store.models.records import copy_model, models
from binolex.store.models.states import corpus_states
from binolex.store.read import coordinations
from binolex.store.read.coordinations import Use
from binolex.store.select.corpora import describe_corpus
from binolex.store.select.metadata import document_metadata
from binolex.store.select.selection import Counted, Selection, Store
from binolex.store.select.subcorpus import Subcorpus, pooled, text_subcorpus
from binolex.store.sharing.copying import documents_of
from binolex.store.sharing.merge import compact
from binolex.store.sources.records import sources_of
from binolex.store.write.lemmas import leave_as_settled
from binolex.store.write.uses import UseRow, without_places, write_uses
from binolex.store.write.writer import Writer

_COVERAGE = (
    Coverage.COMMON_WORDS | Coverage.PAIRS | Coverage.ADJECTIVE_PAIRS | Coverage.COMMON_PHRASES
)
# A store that has few documents, and is never changed, gains nothing by these.
UNUSED_INDEXES = (
    *("uses_by_document", "uses_not_once", "document_fields_by_value"),
    *("types_by_lemma", "types_by_bits"),
)


@dataclass(frozen=True)
class Cutoffs:
    """The fewest witnesses with which each kind is kept."""

    words: int  # joined by "and"
    names: int
    other_conjunctions: int
    adjectives: int
    phrases: int  # and lists


@dataclass
class _Source:
    """Its rows have the place of their document in `documents`, and not yet its id."""

    name: str
    word_counts: Counter[str]
    documents: list[tuple[Document, int]] = field(default_factory=list)  # each with its words
    rows: list[UseRow] = field(default_factory=list)


class _Place(NamedTuple):
    source: _Source
    document: int  # among that source's


def abridge(
    store: Store, path: StrPath, source_key: str, words: set[str], cutoffs: Cutoffs
) -> None:
    """The store has one corpus. Each value of `source_key` is a source, with counts of `words`."""
    selection = Selection(store)
    subcorpus = text_subcorpus(selection)
    parts, places = _pool_documents(subcorpus, source_key, words)
    for role in (*ROLES, ADJECTIVES):
        counted = Counted(role, names=True, hyphenated=True)
        counts = counts_in(pooled(selection.counting(counted=counted)))
        for shape, phrase in _kept_phrases(counts, cutoffs):
            _add_rows(phrase, shape, (counts.joiner.strip(), role), places)
    with (
        new_file(Path(path), force=True, is_store=True) as draft,
        open_store(draft, create=True) as small,
    ):
        _write(small, subcorpus, parts)


def _pool_documents(
    subcorpus: Subcorpus, source_key: str, words: set[str]
) -> tuple[list[_Source], dict[int, _Place]]:
    store, parts, places = subcorpus.store, [], dict[int, _Place]()
    stored = {
        d.id: d for s in sources_of(store, subcorpus.names[0]) for d in documents_of(store, s.id)
    }
    ranks = document_ranks(subcorpus.store).tolist()
    for group in subcorpus.groups(source_key):
        counts = word_counts(
            text_subcorpus(subcorpus.selection.where(f"{source_key}={group.value}"))
        )
        part = _Source(str(group.value), +Counter({word: counts.get(word, 0) for word in words}))
        pools: dict[Hashable, list[int]] = defaultdict(list)
        for document in sorted(group.sizes, key=ranks.__getitem__):
            metadata = document_metadata(store, document)
            pools[document if "year" in metadata else tuple(sorted(metadata.items()))].append(
                document
            )
        for members in pools.values():
            metadata = document_metadata(store, members[0])
            pooled_name = f"all {metadata.get('genre', group.value)}"
            name = stored[members[0]].name if "year" in metadata else pooled_name
            places |= dict.fromkeys(members, _Place(part, len(part.documents)))
            size = sum(group.sizes[member] for member in members)
            part.documents.append((Document(name, metadata, stands_for=len(members)), size))
        parts.append(part)
    return parts, places


def _kept_phrases(counts: Counts, cutoffs: Cutoffs) -> Iterator[tuple[Shape, Phrase]]:
    by_role = {"and": cutoffs.words, ADJECTIVES: cutoffs.adjectives}
    usual, unanimous, names = by_role.get(counts.role, cutoffs.other_conjunctions), [], set()
    for phrase in counts.phrases().values():
        if len({(use.document, use.forms) for use in phrase.uses}) >= ENOUGH_USES:
            witnesses = counts.tally(phrase).witnesses
            is_names = 2 * sum(use.pos == "PROPN" for use in phrase.uses) > len(phrase.uses)
            if witnesses >= (max(cutoffs.names, usual) if is_names else usual):
                names |= {phrase.items} if is_names else set()
                yield Shape.WORDS, phrase
            elif witnesses >= ENOUGH_USES and not (is_names or all(phrase.counts)):
                unanimous.append(counts.commoner_first(phrase))
    yield from ((Shape.WORDS, phrase) for phrase in _overruled(counts, unanimous))
    for shape in (Shape.FRAMED, Shape.PHRASES, Shape.LIST):
        store = counts.subcorpus.store
        wanted = coordinations.counted_sql(store, counts.selection.counted, [shape])
        uses = coordinations.uses(
            counts.subcorpus, coordinations.types_touching(store, None, wanted)
        )
        for items, phrase in phrases_in(uses, "lemma").items():
            # A pair of names needs its uses in a frame too.
            if (
                items in names
                if shape == Shape.FRAMED
                else _independent_uses(phrase) >= cutoffs.phrases
            ):
                yield shape, phrase


def _independent_uses(phrase: Phrase) -> int:
    """How many authors or documents have the phrase, each in a sentence of its own."""
    witnesses = {use.author or use.document for use in phrase.uses}
    return min(len(witnesses), len({use.fingerprint for use in phrase.uses}))


def _overruled(counts: Counts, unanimous: list[Phrase]) -> Iterator[Phrase]:
    """The phrases whose uses the model would go against, if it no longer had their counts."""
    model = load_model(None, counts)
    for batch in in_batches(unanimous):
        pairs = [phrase.commonest_pair() for phrase in batch]
        unseen = [PairCounts(pair, Tally(), Tally()) for pair in pairs]
        predictions = model.predict(pairs, unseen)
        yield from (p for p, found in zip(batch, predictions, strict=True) if found.p_ab <= 0.5)


def _add_rows(
    phrase: Phrase, shape: Shape, joiner: tuple[str, str], places: dict[int, _Place]
) -> None:
    """Plain words are weighed alone and come first, so that the paper's counts stay exact."""
    tags = Counter(use.pos for use in phrase.uses if use.pos != "PROPN")
    usual_pos = max(sorted(tags), key=tags.__getitem__, default="PROPN")
    in_order, in_any = defaultdict(set), set()  # the documents that earlier rows had
    for pos in dict.fromkeys([usual_pos, "PROPN"]):
        forward, backward = (
            [use for use in uses if (use.pos == "PROPN") == (pos == "PROPN")]
            for uses in (phrase.forward, phrase.backward)
        )
        grouped: dict[Hashable, list[tuple[Use, float]]] = defaultdict(list)
        weights = worths(forward, backward, USUAL_DOCUMENTS)
        for use, weight in zip(forward + backward, weights, strict=True):
            source, document = places[use.document]
            grouped[source.name, document, use.forms].append((use, weight))
        for own in grouped.values():
            first, documents = own[0][0], {use.document for use, _ in own}
            (source, document), earlier = places[first.document], in_order[first.lemmas]
            items = tuple(Item(*side, pos) for side in zip(first.forms, first.lemmas, strict=True))
            row = UseRow(
                CoordinationType(items, joiner, shape),
                document,
                times=sum(use.times for use, _ in own),
                in_list=sum(use.in_lists or 0 for use, _ in own),
            )
            if source.documents[document][0].stands_for > 1:
                row = row._replace(
                    pooled=len(documents),
                    weight=max(round(10 * sum(weight for _, weight in own)), 1),
                    again_in_order=len(documents & earlier),
                    again_in_phrase=len((documents - earlier) & in_any),
                )
            earlier |= documents
            in_any |= documents
            source.rows.append(row)


def _write(store: Store, whole: Subcorpus, parts: list[_Source]) -> None:
    (corpus,) = whole.corpora
    originals = sources_of(whole.store, corpus.name)
    content = " ".join(sorted(source.digest for source in originals))
    reader_version = min(source.reader_version for source in originals)
    writer = Writer(store, corpus.name, corpus.language, corpus.kind)
    with writer.transaction():
        for part in parts:
            with writer.source(part.name, "{}"):
                _write_source(writer, part)
                digest = hashlib.sha256(f"{part.name} {content}".encode()).hexdigest()
                writer.identify(digest, digest, "abridged", reader_version)
    describe_corpus(store, corpus.name, corpus.origin, corpus.licence)
    with store.writing() as connection:
        leave_as_settled(connection)
        for record in models(whole.store):
            if record.kind != "classes":  # the order model has the word vectors too
                own = replace(record, corpora=corpus_states(store, [corpus.name]))
                copy_model(connection, whole.store, own, with_text=False)
        for index in UNUSED_INDEXES:
            connection.execute(f"DROP INDEX {index}")
    compact(store)


def _write_source(writer: Writer, part: _Source) -> None:
    words = sorted(part.word_counts)
    counts = np.array([part.word_counts[word] for word in words], int)
    writer.write(Batch.of_counts([TokenType(word, "") for word in words], counts))
    writer.holds = _COVERAGE
    ids = [writer.write_document(document, size) for document, size in part.documents]
    rows = (row._replace(document_id=ids[row.document_id]) for row in part.rows)
    write_uses(writer.connection, without_places(rows))
