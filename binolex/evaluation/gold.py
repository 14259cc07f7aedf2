"""The gold sources of order: sheets of counts, and corpora in the store."""

import os
from collections.abc import Sequence
from itertools import product
from pathlib import Path

from binolex.counts.selecting import counts_of
from binolex.errors import RequestError
from binolex.paths import StrPath
from binolex.records import WordPair
from binolex.sheets.gold import Gold, read_gold
from binolex.store.models.records import ModelRecord
from binolex.store.select.corpora import all_corpora, chosen_corpora, only_language
from binolex.store.select.selection import Selection
from binolex.store.sources.records import sources_of
from binolex.text.items import as_pair


def load_gold(selection: Selection, given: StrPath | Sequence[StrPath]) -> list[Gold]:
    """The sheets say which pairs are scored. With no sheet, the corpora's own pairs are."""
    if selection.counted.items == "lists":
        raise RequestError("Lists are scored as held-out tokens.", see="evaluate_tokens()")
    listed = [given] if isinstance(given, str | os.PathLike) else given
    names = list(dict.fromkeys(map(str, listed)))
    corpora = [corpus.name for corpus in all_corpora(selection.store)]
    for name in names:
        if name not in corpora and not Path(name).is_file():
            raise RequestError(
                f"The gold source {name!r} is neither a file nor a corpus ({', '.join(corpora)})."
            )
    stems = [Path(name).name.partition(".")[0] for name in names]
    sheets = {
        name: read_gold(
            name, stem if stems.count(stem) == 1 else name, only_language(selection.store)
        )
        for name, stem in zip(names, stems, strict=True)
        if name not in corpora
    }
    pairs = sorted({pair for sheet in sheets.values() for pair in sheet.counts})
    sources = [sheets.get(name) or _corpus_gold(selection, name, pairs) for name in names]
    if not any(source.counts for source in sources):
        raise RequestError("The gold sources hold no pair to score. Name a CSV file or a corpus.")
    return sources


def _corpus_gold(selection: Selection, name: str, pairs: list[WordPair]) -> Gold:
    counts = counts_of(selection.whole().select(name))
    phrases = dict(zip(pairs, counts.find(pairs), strict=True))
    phrases = phrases or {as_pair(items): own for items, own in counts.phrases().items()}
    return Gold(name, {p: found for p in sorted(phrases) if (found := counts.plain(phrases[p]))})


def corpora_among(sources: Sequence[Gold]) -> list[str]:
    """The names of the gold sources that are corpora in the store, and not sheets."""
    return [source.name for source in sources if not source.path]


def evidence_apart_from(selection: Selection, gold: list[str]) -> Selection:
    """A corpus that serves as gold is never also the model's evidence."""
    if both := [name for name in gold if name in selection.corpora]:
        raise RequestError(
            f"{both[0]!r} is gold, so it cannot be evidence. Select the others.", see="select()"
        )
    names = [corpus.name for corpus in chosen_corpora(selection) if corpus.name not in gold]
    if gold and not names:
        raise RequestError("Every corpus is gold, so the model has no evidence. Ingest another.")
    files = {name: {s.digest for s in sources_of(selection.store, name)} for name in names + gold}
    for name, other in product(names, gold):
        if files[name] & files[other]:
            raise RequestError(
                f"The corpus {name!r} holds a file that the gold corpus {other!r} holds too. "
                "Select other evidence.",
                see="select()",
            )
    return selection.select(*names)


def check_unread(record: ModelRecord | None, gold: list[str]) -> None:
    if record and (read := [name for name in gold if name in record.corpora]):
        raise RequestError(
            f"The {record.kind} model has read {read[0]!r}, so it cannot be scored on it. Build it "
            "again on the other corpora, or score the model backoff.",
            see="build()",
        )
