"""The gold sources of order: sheets of counts, and corpora in the store."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from binolex.corpus.inputs import StrPath
from binolex.corpus.languages import ENGLISH
from binolex.corpus.lemmas import lemmatise
from binolex.corpus.sheets import read_sheet
from binolex.corpus.spelling import typed_word
from binolex.errors import InputError, RequestError
from binolex.ordering.counts import Counts
from binolex.ordering.order import why_unorderable
from binolex.store.connection import Store
from binolex.store.corpora import all_corpora, chosen_corpora, scope_of, share_a_source
from binolex.store.pairs import Counted, Unit, WordPair, all_uses

_STATUSES = {
    **dict.fromkeys(("", "lexicalised", "lexicalized", "yes"), "lexicalised"),
    **dict.fromkeys(("semi", "semi-lexicalised", "semi-lexicalized"), "semi-lexicalised"),
    **dict.fromkeys(("both", "both orders", "both-orders"), "in both orders"),
}


@dataclass(frozen=True)
class Gold:
    name: str
    counts: dict[WordPair, tuple[int, int]]  # each pair in alphabetical order
    path: Path | None = None  # None for a corpus

    def is_called(self, name: str) -> bool:
        return name == self.name or (self.path is not None and Path(name).name == self.path.name)


def load_gold(store: Store, given: StrPath | Sequence[StrPath], unit: Unit) -> list[Gold]:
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
        name: read_gold(Path(name), stem if stems.count(stem) == 1 else name)
        for name, stem in zip(names, stems, strict=True)
        if name not in corpora
    }
    pairs = {pair for sheet in sheets.values() for pair in sheet.counts}
    sources = [sheets.get(name) or _corpus_gold(store, name, pairs, unit) for name in names]
    if not any(source.counts for source in sources):
        raise RequestError("The gold sources hold no pair to score. Name a CSV file or a corpus.")
    return sources


def read_gold(path: Path, name: str) -> Gold:
    sheet = read_sheet(path)
    rows = set()  # a pair listed twice, either way round, counts once
    for row in sheet.rows:
        counts = sheet.counts(row)
        a, b = typed_word(row.a), typed_word(row.b)
        if counts and not (a and b):
            raise InputError("the row has counts but not two words. Mend it.", row.line, str(path))
        if counts and not why_unorderable(a, b):
            rows.add((a, b, *counts) if a < b else (b, a, *counts[::-1]))
    return Gold(name, _summed(rows), path)


def _summed(rows: Iterable[tuple[str, str, int, int]]) -> dict[WordPair, tuple[int, int]]:
    found: dict[WordPair, tuple[int, int]] = {}
    for a, b, ab, ba in rows:
        before = found.get((a, b), (0, 0))
        found[a, b] = (before[0] + ab, before[1] + ba)
    return dict(sorted(found.items()))


def _corpus_gold(store: Store, name: str, pairs: set[WordPair], unit: Unit) -> Gold:
    scope = scope_of(store.select(name))
    if pairs:
        counts = Counts(scope)
        tallies = {pair: counts.pair(*pair).by(unit) for pair in pairs}
        return Gold(name, {pair: (tally.ab, tally.ba) for pair, tally in tallies.items()})
    uses = ((*use.pair(unit), use.times) for use in all_uses(scope, Counted()))
    return Gold(name, _summed((a, b, n, 0) if a < b else (b, a, 0, n) for a, b, n in uses))


def evidence_apart_from(store: Store, sources: list[Gold]) -> Store:
    """A corpus that serves as gold is never also the model's evidence."""
    gold = [source.name for source in sources if source.path is None]
    if both := [name for name in gold if name in store.corpora]:
        raise RequestError(
            f"{both[0]!r} is gold, so it cannot be evidence. Take it out of --corpus."
        )
    names = [corpus.name for corpus in chosen_corpora(store) if corpus.name not in gold]
    if gold and not names:
        raise RequestError("Every corpus is gold, so the model has no evidence. Ingest another.")
    for name in names:
        if shared := [other for other in gold if share_a_source(store, name, other)]:
            raise RequestError(
                f"The corpus {name!r} holds a file that the gold corpus {shared[0]!r} holds too. "
                "Choose other evidence with --corpus."
            )
    return store.select(*names)


def read_lexicalised(path: StrPath) -> Callable[[WordPair], str | None]:
    """Gives a pair's status, in either order and in either number."""
    sheet = read_sheet(path)
    column = sheet.column("status")
    listed: dict[WordPair, str] = {}
    for row in sheet.rows:
        typed = "" if column is None else typed_word(row.cells[column])
        if typed not in _STATUSES:
            raise InputError(
                f"the status {typed!r} is not lexicalised, semi or both. Mend it.",
                row.line,
                str(path),
            )
        listed[_singular(typed_word(row.a), typed_word(row.b))] = _STATUSES[typed]

    def status_of(pair: WordPair) -> str | None:
        a, b = _singular(*pair)
        if (a, b) in listed and (b, a) in listed:
            return "in both orders"
        return listed.get((a, b)) or listed.get((b, a))

    return status_of


def _singular(a: str, b: str) -> WordPair:
    return lemmatise(a, "NOUN", ENGLISH), lemmatise(b, "NOUN", ENGLISH)
