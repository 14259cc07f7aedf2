"""Makes a small store of a large one: the counts of its common pairs, and its order models.

Documents that have a year stay apart, so that trends and authors are exact. The others are pooled
where all their metadata is the same. docs/starter.md says what such a store can answer.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from binolex.corpus.inputs.paths import StrPath
from binolex.counts.damping import USUAL_DOCUMENTS, worths
from binolex.counts.dispersion import document_ranks
from binolex.counts.interface import Counts, PairCounts
from binolex.counts.phrases import Phrase
from binolex.counts.selecting import counts_of
from binolex.counts.shares import Tally
from binolex.counts.strata import ENOUGH_USES
from binolex.counts.text import as_use
from binolex.index.text import word_counts
from binolex.ordering.asking import in_batches
from binolex.ordering.models.loading import load_model
from binolex.records import ADJECTIVES, ROLES, Conjunct, Coordination, Document, Kind, Pooling
from binolex.store.file.files import new_file
from binolex.store.file.opening import open_store
from binolex.store.read import coordinations
from binolex.store.read.coordinations import CoordinationUse, Shape, as_row, key_of
from binolex.store.read.pairs import Use
from binolex.store.select.metadata import document_metadata
from binolex.store.select.scope import Scope, text_scope
from binolex.store.select.selection import Counted, Selection, Store
from binolex.store.sharing.abridged import AbridgedSource, write_abridged
from binolex.store.sharing.copying import documents_of
from binolex.store.sources.records import sources_of
from binolex.store.write.writer import PairCount
from binolex.text.items import as_items, as_pair, item_stems
from binolex.text.languages import joiner_for


@dataclass(frozen=True)
class Cutoffs:
    """The fewest witnesses with which each kind is kept."""

    words: int  # joined by "and"
    names: int
    other_conjunctions: int
    adjectives: int
    phrases: int  # and lists


class _Place(NamedTuple):
    source: AbridgedSource
    document: int  # among that source's


class _Row(NamedTuple):
    """Some uses with one spelling, in one document of the abridged store."""

    place: _Place
    uses: list[Use]
    pooling: Pooling | None

    @property
    def times(self) -> int:
        return sum(use.times for use in self.uses)


def abridge(
    store: Store, path: StrPath, source_key: str, words: set[str], cutoffs: Cutoffs
) -> None:
    """The store has one corpus. Each value of `source_key` is a source, with counts of `words`."""
    selection = Selection(store)
    scope = text_scope(selection)
    parts, places = _pool_documents(scope, source_key, words)
    for role in (*ROLES, ADJECTIVES):
        counts = counts_of(selection.counting(counted=Counted(role, names=True, hyphenated=True)))
        kept_names = _keep_pairs(counts, cutoffs, places)
        _keep_coordinations(counts.scope, "framed", places, 1, kept_names)
        _keep_coordinations(counts.scope, "phrases", places, cutoffs.phrases)
        _keep_coordinations(counts.scope, "list", places, cutoffs.phrases)
    with (
        new_file(Path(path), force=True, is_store=True) as draft,
        open_store(draft, create=True) as small,
    ):
        write_abridged(small, store, scope.corpora[0], parts)


def _pool_documents(
    scope: Scope, source_key: str, words: set[str]
) -> tuple[list[AbridgedSource], dict[int, _Place]]:
    store, parts, places = scope.store, [], dict[int, _Place]()
    stored = {d.id: d for s in sources_of(store, scope.names[0]) for d in documents_of(store, s.id)}
    ranks = document_ranks(scope.store).tolist()
    for group in scope.groups(source_key):
        counts = word_counts(text_scope(scope.selection.where(f"{source_key}={group.value}")))
        part = AbridgedSource(
            str(group.value), +Counter({word: counts.get(word, 0) for word in words})
        )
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


def _keep_pairs(counts: Counts, cutoffs: Cutoffs, places: dict[int, _Place]) -> set[int]:
    """Returns the keys of the pairs of names, which need their uses in a frame too."""
    by_role = {"and": cutoffs.words, ADJECTIVES: cutoffs.adjectives}
    usual = by_role.get(counts.role, cutoffs.other_conjunctions)
    kept, unanimous, names = [], [], set()
    for phrase in counts.phrases().values():
        if len(phrase.uses) >= ENOUGH_USES:
            witnesses = counts.tally(phrase).witnesses
            is_names = 2 * sum(use.pos == "PROPN" for use in phrase.uses) > len(phrase.uses)
            if witnesses >= (max(cutoffs.names, usual) if is_names else usual):
                kept.append(phrase)
                names |= {key_of(phrase.commonest_forms(), counts.language)} if is_names else set()
            elif witnesses >= ENOUGH_USES and not (is_names or all(phrase.counts)):
                unanimous.append(counts.commoner_first(phrase))
    joiner = joiner_for(counts.role, counts.language).strip(), counts.role
    for phrase in [*kept, *_overruled(counts, unanimous)]:
        tags = Counter(use.pos for use in phrase.uses if use.pos != "PROPN")
        usual_pos = max(sorted(tags), key=tags.__getitem__, default="PROPN")
        for row in _phrase_rows(phrase, places):
            use, tails = row.uses[0], [use.in_lists for use in row.uses]
            pos = "PROPN" if use.pos == "PROPN" else usual_pos
            first = _conjunct(use.first_form, use.first_word, pos)
            second = _conjunct(use.second_form, use.second_word, pos)
            in_lists = sum(filter(None, tails))
            row.place.source.pairs.append(
                PairCount(
                    document=row.place.document,
                    first=first,
                    second=second,
                    conjunction=joiner,
                    times=row.times,
                    fingerprints=None,
                    in_lists=in_lists,
                    **row.pooling._asdict() if row.pooling else {},
                )
            )
    return names


def _overruled(counts: Counts, unanimous: list[Phrase]) -> Iterator[Phrase]:
    """Those whose uses the model would go against, if it no longer had their counts."""
    model = load_model(None, counts)
    for batch in in_batches(unanimous):
        pairs = [phrase.commonest_forms() for phrase in batch]
        unseen = [PairCounts(pair, Tally(), Tally()) for pair in pairs]
        predictions = model.predict(pairs, unseen)
        yield from (p for p, found in zip(batch, predictions, strict=True) if found.p_ab <= 0.5)


def _conjunct(form: str, lemma: str, pos: str) -> Conjunct:
    return Conjunct(form, lemma, pos, int(Kind.of(form, pos)))


def _phrase_rows(phrase: Phrase, places: dict[int, _Place]) -> Iterator[_Row]:
    """Plain words are weighed alone and come first, so that the paper's counts stay exact."""
    in_forward, in_backward, in_either = set[int](), set[int](), set[int]()
    for is_name in (False, True):
        forward, backward = (
            [use for use in uses if (use.pos == "PROPN") == is_name]
            for uses in (phrase.forward, phrase.backward)
        )
        weights = worths(forward, backward, USUAL_DOCUMENTS)
        yield from _rows(forward, weights[: len(forward)], places, in_forward, in_either)
        yield from _rows(backward, weights[len(forward) :], places, in_backward, in_either)


def _rows(
    uses: list[Use],
    weights: list[float],
    places: dict[int, _Place],
    in_order: set[int],
    in_any: set[int],
) -> Iterator[_Row]:
    """Of one order. The two sets have the documents that earlier rows had, and gain these."""
    grouped: dict[Hashable, list[tuple[Use, float]]] = defaultdict(list)
    for use, weight in zip(uses, weights, strict=True):
        source, document = places[use.document]
        grouped[source.name, document, use.forms].append((use, weight))
    for own in grouped.values():
        place, documents = places[own[0][0].document], {use.document for use, _ in own}
        pooling = Pooling(
            pooled=len(documents),
            weight=max(round(10 * sum(weight for _, weight in own)), 1),
            again_in_order=len(documents & in_order),
            again_in_phrase=len((documents - in_order) & in_any),
        )
        in_order |= documents
        in_any |= documents
        is_pooled = place.source.documents[place.document][0].stands_for > 1
        yield _Row(place, [use for use, _ in own], pooling if is_pooled else None)


def _keep_coordinations(
    scope: Scope, shape: Shape, places: dict[int, _Place], least: int, keys: set[int] | None = None
) -> None:
    """Those of these sets, or of all, that `least` witnesses have in sentences of their own."""
    role = scope.selection.counted.conjunction
    joiner = joiner_for(role, scope.language).strip(), role
    by_set: dict[int, list[CoordinationUse]] = defaultdict(list)
    for found in coordinations.uses(scope, shape, keys):
        by_set[found.set_key].append(found)
    for listed in by_set.values():
        spread = (
            len({use.author or use.document for use in listed}),
            len({use.fingerprint for use in listed}),
        )
        if min(spread) < least:
            continue
        uses = [as_use(use, as_pair(use.items), as_pair(use.items)) for use in listed]
        by_order: dict[Hashable, list[tuple[Use, float]]] = defaultdict(list)
        for use, weight in zip(uses, worths(uses, [], USUAL_DOCUMENTS), strict=True):
            by_order[tuple(item_stems(as_items(use.forms), scope.language))].append((use, weight))
        in_any: set[int] = set()
        for own in by_order.values():
            for row in _rows([use for use, _ in own], [w for _, w in own], places, set(), in_any):
                items = tuple(as_items(row.uses[0].forms))
                pos = Counter(use.pos for use in row.uses).most_common(1)[0][0]
                token = Coordination(0, ((0, 0),), items, joiner, pos, "", None)
                stored = as_row(token, scope.language, row.place.document, 0, "")
                figures = row.pooling._asdict() if row.pooling else {}
                stored = stored._replace(spans="", fingerprint=None, count=row.times, **figures)
                row.place.source.coordinations.append((stored, joiner))
