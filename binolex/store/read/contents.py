"""What a selection holds: its corpora, its files, and what a count leaves out of it."""

from dataclasses import dataclass, replace

from binolex.records import Coverage
from binolex.store.file.connection import numbers
from binolex.store.select.conditions import Condition
from binolex.store.select.groups import documents_where
from binolex.store.select.metadata import DATED, FIELD, metadata_keys
from binolex.store.select.selection import Selectable, selection_of
from binolex.store.select.subcorpus import Subcorpus, held_subcorpus, pooled, why_lacking
from binolex.text.spelling import field_name

_SIZES = ("sources", "documents", "sentences", "words")


@dataclass(frozen=True)
class CorpusInfo:
    """A corpus's size. `binomials` is the sum of its pairs' counts."""

    corpus: str
    language: str
    sources: int
    documents: int
    sentences: int
    words: int
    binomials: int | None  # None if none of its text was searched for them
    metadata: str
    kind: str  # text, counts only or ngrams
    origin: str | None
    licence: str | None


@dataclass(frozen=True)
class SourceInfo:
    """A file that a corpus was read from."""

    corpus: str
    source: str
    format: str
    documents: int
    words: int
    settings: str
    digest: str


@dataclass(frozen=True)
class LeftOut:
    """Text of a corpus that could hold no hit, and so is in no count and no rate."""

    corpus: str
    documents: int
    words: int
    reason: str
    see: str = ""  # as in an error: the step that would bring it in


def info(store: Selectable) -> list[CorpusInfo]:
    """The size of each corpus, or of its selected part."""
    # These need numpy, which `order` does without.
    from binolex.store.read.totals import CountedTypes, type_totals

    selection = selection_of(store)
    store, counted = selection.store, selection.counted
    found = []
    with store.snapshot():
        subcorpus = held_subcorpus(selection)
        for corpus in subcorpus.corpora:
            own = f"corpus_id = {corpus.id} AND {subcorpus.with_copies}"
            parts = store.named_rows(
                f"""SELECT (SELECT holds FROM sources WHERE id = source_id) AS holds, 1 AS sources,
                    sum(stands_for) AS documents, sum(sentences) AS sentences, sum(words) AS words
                FROM document_sizes WHERE {own} GROUP BY source_id"""
            )
            if selection.conditions and not parts:
                continue
            held = {part["holds"] for part in parts}
            binomials = None
            if any(holds & counted.needs for holds in held):
                types, times = type_totals(store, documents_where(store, own))
                is_counted, _ = CountedTypes(store, counted, types).places(types)
                binomials = int(times[is_counted].sum())
            has_no_text = held and not any(holds & Coverage.SENTENCES for holds in held)
            found.append(
                CorpusInfo(
                    corpus=corpus.name,
                    language=corpus.language,
                    **{size: sum(part[size] for part in parts) for size in _SIZES},
                    binomials=binomials,
                    metadata=", ".join(metadata_keys(store, own)),
                    kind="counts only" if has_no_text and corpus.kind == "text" else corpus.kind,
                    origin=corpus.origin,
                    licence=corpus.licence,
                )
            )
    return found


def sources(store: Selectable) -> list[SourceInfo]:
    """The files that the selected documents were read from."""
    subcorpus = held_subcorpus(selection_of(store))
    rows = subcorpus.store.named_rows(
        f"""SELECT corpora.name AS corpus,
            coalesce((SELECT min(path) FROM source_paths WHERE source_id = sources.id),
                sources.name) AS source,
            format, coalesce(sum(stands_for), 0) AS documents, coalesce(sum(words), 0) AS words,
            settings, digest
        FROM sources JOIN corpora ON corpora.id = corpus_id
        LEFT JOIN (SELECT id AS document_id, source_id, words, stands_for FROM documents)
            ON source_id = sources.id
        WHERE {subcorpus.with_copies} GROUP BY corpora.id, sources.id"""
    )
    return [SourceInfo(**row) for row in rows]


def left_out(store: Selectable, *, sentences: bool = False, by_time: bool = False) -> list[LeftOut]:
    """What counts of binomials leave out of a selection. With `sentences`, what lines do.

    Documents with no date are listed for an answer `by_time`, and under a condition on the date.
    """
    selection = selection_of(store)
    subcorpus = pooled(selection, Coverage.PAIR_SENTENCES if sentences else selection.counted.needs)
    found = []
    if subcorpus.lacking:
        lacking = f"source_id IN {numbers(subcorpus.lacking)} AND {subcorpus.selected}"
        # Older releases did not extract these, so a new ingest would find them.
        is_new = subcorpus.missing in (Coverage.COMMON_PHRASES, Coverage.ADJECTIVE_PAIRS)
        see = "ingest()" if is_new else ""
        found += _sizes(subcorpus, lacking, why_lacking(subcorpus.missing), see)
    timeless = tuple(typed for typed in selection.conditions if not _needs_date(typed))
    if (by_time or timeless != selection.conditions) and not subcorpus.is_ngrams:
        rest = pooled(replace(selection, conditions=timeless), subcorpus.needs)
        year = FIELD.format("sizes.document_id", "'year'")
        found += _sizes(rest, f"{rest.condition} AND {year} IS NULL", "has no date")
    return found


def _needs_date(typed: str) -> bool:
    condition = Condition.parse(typed)
    return field_name(condition.key) in ("year", *DATED) and not condition.excludes


def _sizes(subcorpus: Subcorpus, condition: str, reason: str, see: str = "") -> list[LeftOut]:
    rows = subcorpus.store.named_rows(
        f"""SELECT corpus, sum(stands_for) AS documents, sum(words) AS words
        FROM document_sizes AS sizes WHERE {condition} GROUP BY corpus"""
    )
    return [LeftOut(**row, reason=reason, see=see) for row in rows if row["words"]]
