"""The gold sources of order: sheets of counts, and corpora in the store."""

import os
from collections.abc import Sequence
from pathlib import Path

from binolex.corpus.inputs.paths import StrPath
from binolex.counts.ngrams import counts_of
from binolex.counts.witnesses import uses_by_pair
from binolex.errors import RequestError
from binolex.sheets.gold import Gold, read_gold
from binolex.store.connection import Store
from binolex.store.corpora import all_corpora, chosen_corpora, share_a_source
from binolex.store.models import ModelRecord
from binolex.store.pairs import Counted, Unit, WordPair


def load_gold(
    store: Store, given: StrPath | Sequence[StrPath], unit: Unit, counted: Counted | None
) -> list[Gold]:
    """The sheets say which pairs are scored. With no sheet, the corpora's own pairs are."""
    listed = [given] if isinstance(given, str | os.PathLike) else given
    names = list(dict.fromkeys(map(str, listed)))
    corpora = [corpus.name for corpus in all_corpora(store)]
    for name in names:
        if name not in corpora and not Path(name).is_file():
            raise RequestError(
                f"The gold source {name!r} is neither a file nor a corpus ({', '.join(corpora)})."
            )
    stems = [Path(name).name.partition(".")[0] for name in names]
    sheets = {
        name: read_gold(name, stem if stems.count(stem) == 1 else name)
        for name, stem in zip(names, stems, strict=True)
        if name not in corpora
    }
    pairs = sorted({pair for sheet in sheets.values() for pair in sheet.counts})
    sources = [
        sheets.get(name) or _corpus_gold(store, name, pairs, unit, counted) for name in names
    ]
    if not any(source.counts for source in sources):
        raise RequestError("The gold sources hold no pair to score. Name a CSV file or a corpus.")
    return sources


def _corpus_gold(
    store: Store, name: str, pairs: list[WordPair], unit: Unit, counted: Counted | None
) -> Gold:
    counts = counts_of(store.whole().select(name), counted)
    if not pairs:
        own = uses_by_pair(counts.scope, counts.counted, unit)
        if not counts.scope.is_ngrams:
            return Gold(name, {pair: own[pair].counts for pair in sorted(own)})
        pairs, unit = sorted(own), "form"
    tallies = (seen.by(unit) for seen in counts.pairs(pairs))
    return Gold(name, {p: (t.ab, t.ba) for p, t in zip(pairs, tallies, strict=True) if not t.lone})


def evidence_apart_from(store: Store, gold: list[str]) -> Store:
    """A corpus that serves as gold is never also the model's evidence."""
    if both := [name for name in gold if name in store.corpora]:
        raise RequestError(
            f"{both[0]!r} is gold, so it cannot be evidence. Select the others.", see="select()"
        )
    names = [corpus.name for corpus in chosen_corpora(store) if corpus.name not in gold]
    if gold and not names:
        raise RequestError("Every corpus is gold, so the model has no evidence. Ingest another.")
    for name in names:
        if shared := [other for other in gold if share_a_source(store, name, other)]:
            raise RequestError(
                f"The corpus {name!r} holds a file that the gold corpus {shared[0]!r} holds too. "
                "Select other evidence.",
                see="select()",
            )
    return store.select(*names)


def check_unread(record: ModelRecord | None, gold: list[str]) -> None:
    if record and (read := [name for name in gold if name in record.corpora]):
        raise RequestError(
            f"The {record.kind} model has read {read[0]!r}, so it cannot be scored on it. Build it "
            "again on the other corpora, or score the model backoff.",
            see="build()",
        )
