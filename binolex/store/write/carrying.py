"""Carries judgements to a file's next version, and to another store."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from binolex.store.file.connection import WITH_SENTENCES
from binolex.store.select.scope import Scope
from binolex.store.select.selection import Store
from binolex.store.sources.records import Source
from binolex.store.write.fingerprints import sentence_digest
from binolex.store.write.judged import JudgedToken, parse_token
from binolex.store.write.judgements import JudgementRow, Judging, judged, keep
from binolex.text.spelling import fold

# Enough to find a sentence in its document, and too little to test a guess at it.
_SHORT_DIGEST = 3
_LEAST_LIKENESS = 70  # in 100, for a sentence to be an edit of another


class _Sentence(NamedTuple):
    place: int
    document: str
    digest: str
    occurrence: int
    text: str


class _Version:
    """A source's sentences, under the name of their document."""

    def __init__(self, store: Store, source_id: int | None) -> None:
        self.by_name: dict[str, list[_Sentence]] = defaultdict(list)
        self._by_start: dict[tuple[str, str], list[_Sentence]] = defaultdict(list)
        self.names: dict[int, str] = {}  # by place
        seen: dict[tuple[int, str], int] = defaultdict(int)
        for place, name, text in store.rows(
            f"""SELECT place, coalesce(nullif(documents.name, sources.name), ''), text
            FROM sources CROSS JOIN documents ON source_id = sources.id {WITH_SENTENCES}
            WHERE sources.id = ? ORDER BY place, sentences.id""",
            [source_id],
        ):
            digest = sentence_digest(text)
            sentence = _Sentence(place, name, digest, seen[place, digest], text)
            seen[place, digest] += 1
            self.names[place] = name
            self.by_name[name].append(sentence)
            self._by_start[name, digest[:_SHORT_DIGEST]].append(sentence)

    def copies(self, name: str, digest: str) -> list[_Sentence]:
        near = self._by_start[name, digest[:_SHORT_DIGEST]]
        return [sentence for sentence in near if sentence.digest.startswith(digest)]


def carry_over(store: Store, old_id: int | None, new_id: int) -> int:
    """Call it while both versions are in the store. Returns how many judgements lapse."""
    digest_of = "SELECT digest FROM sources WHERE id = ?"
    old_digest, digest = store.value(digest_of, [old_id]), store.value(digest_of, [new_id])
    rows = judged(store, "source_digest IN (?1, ?2) OR lapsed_from = ?2", old_digest, digest)
    if not rows:
        return 0
    old, new, lapsed = _Version(store, old_id), _Version(store, new_id), 0
    nothing = _Version(store, None)
    # Another corpus, or another path, may still hold the version that a judgement is about.
    is_shared = """SELECT 1 FROM sources WHERE digest = ?1 AND id != ?3
        AND (id IS NOT ?2 OR EXISTS (SELECT 1 FROM source_paths WHERE source_id = ?2))"""
    moved = []
    for row in rows:
        found = _followed(row, old if row.source_digest == old_digest else nothing, new)
        if row.place is not None and store.value(is_shared, [row.source_digest, old_id, new_id]):
            moved += [found._replace(id=None)] if found else []
            continue
        if found is None and row.place is not None:
            row, lapsed = row._replace(place=None, lapsed_from=row.source_digest), lapsed + 1
        store.connection.execute("DELETE FROM judgements WHERE id = ?", [row.id])
        moved.append(found or row)
    for row in moved:
        keep(store, row._replace(source_digest=digest))
    Judging(store).apply(digest)
    return lapsed


def _followed(row: JudgementRow, old: _Version, new: _Version) -> JudgementRow | None:
    token = parse_token(row.token)
    if len(row.sentence_digest) == _SHORT_DIGEST and row.place is not None:
        row = row._replace(document=new.names.get(row.place, ""))
    before = old.copies(row.document, row.sentence_digest)
    after = new.copies(row.document, row.sentence_digest)
    own = [s for s in before if (s.place, s.occurrence) == (row.place, row.occurrence)]
    if own:
        same = after[before.index(own[0]) :]
    else:
        same = [
            sentence
            for sentence in after
            if row.place in (None, sentence.place)
            and sentence.occurrence == row.occurrence
            and (sentence.digest == row.sentence_digest or _has_token(sentence, row, token))
        ]
    if same:
        sentence, start = same[0], row.char_start
    elif own and (edited := _edited(own[0], row.char_start, token.char_end, old, new)):
        sentence, start = edited
    else:
        return None
    return row._replace(
        place=sentence.place,
        lapsed_from=None,
        sentence_digest=sentence.digest,
        occurrence=sentence.occurrence,
        char_start=start,
        token=replace(token, char_end=token.char_end + start - row.char_start).stored(),
    )


def _has_token(sentence: _Sentence, row: JudgementRow, token: JudgedToken) -> bool:
    """Other sentences may share a short digest. The language is not known here, so I may be ı."""
    written = sentence.text[row.char_start : token.char_end]
    word = token.phrase.lstrip("-")
    return any(fold(written, language)[:1] == word[:1] for language in ("", "tr"))


def _edited(
    judged: _Sentence, start: int, end: int, old: _Version, new: _Version
) -> tuple[_Sentence, int] | None:
    """The new sentence that is most like a judged one and still has its token, and where."""
    from rapidfuzz import fuzz, process

    phrase, name = judged.text[start:end], judged.document
    options = [s for s in new.by_name[name] if phrase in s.text and not old.copies(name, s.digest)]
    best = process.extractOne(
        judged.text, [s.text for s in options], scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS
    )
    if best is None or best[0].count(phrase) != judged.text.count(phrase):
        return None
    earlier = judged.text.count(phrase, 0, start)
    return options[best[2]], len(phrase.join(best[0].split(phrase)[: earlier + 1]))


def copy_judgements(
    store: Store, scope: Scope, successors: Mapping[str, Source], with_text: bool
) -> None:
    """Those that hold in the selected documents. Where the stores disagree, this one's stands.

    `successors` has this store's later versions of the other's files, by their digests.
    """
    rows = judged(
        scope.store,
        f"""EXISTS (SELECT 1 FROM (SELECT id, digest FROM sources) CROSS JOIN document_sizes
        ON source_id = id WHERE (digest, place) = (source_digest, judgements.place)
        AND {scope.with_copies})""",
    )
    by_file: dict[str, list[JudgementRow]] = defaultdict(list)
    for row in rows:
        by_file[row.source_digest].append(row)
    for digest, own in by_file.items():
        if digest in successors:
            _follow_into(store, own, successors[digest])
            continue
        for row in own:
            short = row._replace(
                sentence_digest=row.sentence_digest[:_SHORT_DIGEST],
                document="",
                token=parse_token(row.token).withheld().stored(),
            )
            if not _is_judged(store, short):
                keep(store, (row if with_text else short)._replace(id=None))
        whole = "SELECT id FROM sources WHERE digest = ? AND has_text AND NOT is_partial"
        for source_id in store.column(whole, [digest]):
            carry_over(store, None, source_id)  # which gives a short digest its full length
        Judging(store).apply(digest)


def _is_judged(store: Store, short: JudgementRow) -> bool:
    same = "(source_digest, place, occurrence, char_start, extent) = (?, ?, ?, ?, ?)"
    key = short.source_digest, short.place, short.occurrence, short.char_start, short.extent
    held = judged(store, same, *key)
    return any(own.sentence_digest.startswith(short.sentence_digest) for own in held)


def _follow_into(store: Store, rows: list[JudgementRow], successor: Source) -> None:
    nothing, new = _Version(store, None), _Version(store, successor.id)
    for row in rows:
        if found := _followed(row._replace(place=None), nothing, new):
            keep(store, found._replace(id=None, source_digest=successor.digest))
    Judging(store).apply(successor.digest)
