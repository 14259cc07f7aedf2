"""The corpora in a store: which there are, which a query looks at, and their sizes."""

from dataclasses import dataclass

from binolex.errors import RequestError, did_you_mean
from binolex.store.connection import Store
from binolex.store.subcorpora import subcorpus_sql, value_sql

# Of a source: 2 with all its sentences, 1 with only those that have a binomial, 0 with none.
COMPLETENESS = "has_text * (2 - (sources.id IN (SELECT source_id FROM source_form_counts)))"
PLACE_IN_SOURCE = """documents.id -
    (SELECT min(id) FROM documents AS first WHERE first.source_id = documents.source_id)"""


@dataclass(frozen=True)
class Corpus:
    id: int
    name: str
    language: str
    kind: str
    origin: str | None
    licence: str | None


@dataclass(frozen=True)
class Scope:
    """The documents that a query counts."""

    store: Store
    corpora: tuple[Corpus, ...]
    repeated_sources: tuple[int, ...] = ()
    subcorpus: str = "1"  # SQL over document_id

    @property
    def is_ngrams(self) -> bool:
        return self.corpora[0].kind == "ngrams"

    @property
    def is_whole(self) -> bool:
        return not self.repeated_sources and self.subcorpus == "1"

    @property
    def names(self) -> list[str]:
        return [corpus.name for corpus in self.corpora]

    @property
    def language(self) -> str:
        return self.corpora[0].language

    @property
    def corpus_ids(self) -> str:
        return ", ".join(str(corpus.id) for corpus in self.corpora)

    @property
    def condition(self) -> str:
        """SQL that holds for rows whose corpus_id, source_id and document_id are in scope."""
        repeated = ", ".join(map(str, self.repeated_sources))
        corpora = f"+corpus_id IN ({self.corpus_ids}) AND source_id NOT IN ({repeated})"
        return f"{corpora} AND {self.subcorpus}"


@dataclass(frozen=True)
class CorpusInfo:
    corpus: str
    language: str
    sources: int
    documents: int
    sentences: int
    words: int
    binomials: int
    metadata: str
    kind: str  # text, counts only or ngrams
    origin: str | None
    licence: str | None


@dataclass(frozen=True)
class SourceInfo:
    corpus: str
    source: str
    format: str
    documents: int
    words: int
    settings: str
    digest: str


def all_corpora(store: Store) -> list[Corpus]:
    return [Corpus(*row) for row in store.rows("SELECT * FROM corpora ORDER BY id")]


def find_corpus(store: Store, name: str) -> Corpus:
    corpora = {corpus.name: corpus for corpus in all_corpora(store)}
    if name not in corpora:
        raise RequestError(
            f"{store.path} has no corpus named {name!r}. It has: {', '.join(corpora) or 'none'}."
            + did_you_mean(name, corpora)
        )
    return corpora[name]


def chosen_corpora(store: Store) -> list[Corpus]:
    """N-gram corpora are references, used only by name."""
    named = [find_corpus(store, name) for name in dict.fromkeys(store.corpora)]
    return named or [corpus for corpus in all_corpora(store) if corpus.kind == "text"]


def scope_of(store: Store) -> Scope:
    """Pool the selected corpora. A source that several of them hold counts once."""
    corpora = chosen_corpora(store)
    if not corpora:
        others = ", ".join(corpus.name for corpus in all_corpora(store))
        hint = f" N-grams ({others}) are used only by name." if others else ""
        raise RequestError(f"{store.path} holds no text yet. Add some.{hint}", see="ingest()")
    listed = ", ".join(f"{corpus.name} ({corpus.language}, {corpus.kind})" for corpus in corpora)
    if len({corpus.language for corpus in corpora}) > 1:
        raise RequestError(
            f"Languages are never pooled: {listed}. Choose a corpus.", see="select()"
        )
    if len(corpora) > 1 and any(corpus.kind == "ngrams" for corpus in corpora):
        raise RequestError(f"N-grams are never pooled: {listed}. Choose one.", see="select()")
    scope = Scope(store, tuple(corpora), repeated_sources(store, corpora))
    if not store.conditions or scope.is_ngrams:
        return scope
    # Listed once here, so that each later look-up need not test the conditions again.
    sql = subcorpus_sql(store.conditions, metadata_keys(Scope(store, scope.corpora)))
    # Of a source's copies, only one may have the metadata, so repeats are dropped afterwards.
    chosen = store.rows(
        f"""SELECT id FROM (
            SELECT documents.id, max({COMPLETENESS}) FROM documents
            JOIN sources ON sources.id = source_id
            WHERE documents.id IN ({sql}) AND sources.corpus_id IN ({scope.corpus_ids})
            GROUP BY digest, {PLACE_IN_SOURCE})"""
    )
    scope = Scope(
        store, scope.corpora, (), f"+document_id IN ({','.join(str(n) for (n,) in chosen)})"
    )
    if not count_documents(scope, 1):
        raise RequestError(
            f"No document of {', '.join(scope.names)} has {' and '.join(store.conditions)}. "
            "Check the values.",
            see="group_sizes()",
        )
    return scope


def has_text(scope: Scope) -> bool:
    sql = f"SELECT 1 FROM sources WHERE corpus_id IN ({scope.corpus_ids}) AND has_text"
    return bool(scope.store.value(sql))


def is_abridged(scope: Scope) -> bool:
    """Whether it has only the paper's binomials, as the starter store does."""
    sql = f"""SELECT min(json_extract(settings, '$.abridged') NOT NULL) FROM sources
        WHERE corpus_id IN ({scope.corpus_ids})"""
    return bool(scope.store.value(sql))


def require_text(scope: Scope) -> Scope:
    if not has_text(scope):
        raise RequestError(
            f"This needs sentences, and {', '.join(scope.names)} has only counts. Ingest texts "
            "of your own, and build the models on them.",
            see="ingest()",
        )
    return scope


def document_words(scope: Scope) -> dict[int, int]:
    sql = f"SELECT document_id, words FROM document_sizes WHERE {scope.condition}"
    return dict(scope.store.rows(sql))


def document_values(scope: Scope, key: str) -> dict[int, str | int | float | None]:
    """Each document's value for a key of its metadata, or None."""
    value = value_sql(key, metadata_keys(scope))
    sql = f"SELECT document_id, {value} FROM document_sizes AS documents WHERE {scope.condition}"
    return dict(scope.store.rows(sql))


def describe_corpus(store: Store, name: str, origin: str | None, licence: str | None) -> None:
    with store.writing() as connection:
        connection.execute(
            """UPDATE corpora SET origin = coalesce(?, origin), licence = coalesce(?, licence)
            WHERE name = ?""",
            [origin, licence, name],
        )


def repeated_sources(store: Store, corpora: list[Corpus]) -> tuple[int, ...]:
    if len(corpora) == 1:
        return ()
    ids = ", ".join(str(corpus.id) for corpus in corpora)
    rows = store.rows(
        f"""SELECT id FROM sources WHERE corpus_id IN ({ids}) AND id NOT IN (
            SELECT id FROM (
                SELECT id, max({COMPLETENESS}) FROM sources WHERE corpus_id IN ({ids})
                GROUP BY digest))"""
    )
    return tuple(source for (source,) in rows)


def count_documents(scope: Scope, at_most: int) -> int:
    sql = f"SELECT count(*) FROM (SELECT 1 FROM document_sizes WHERE {scope.condition} LIMIT ?)"
    return int(scope.store.value(sql, [at_most]))


def info(store: Store) -> list[CorpusInfo]:
    """The size of each corpus. `binomials` is the number of "and" tokens that the paper counts."""
    binomials = dict(
        store.rows(
            """SELECT corpus_id, sum(count) FROM all_binomials
            WHERE role = 'and' AND kind = 'word' GROUP BY corpus_id"""
        )
    )
    found = []
    for corpus in chosen_corpora(store) if store.corpora else all_corpora(store):
        sources, documents, sentences, words = next(
            store.rows(
                """SELECT (SELECT count(*) FROM sources WHERE corpus_id = ?1), count(*),
                    coalesce(sum(sentences), 0), coalesce(sum(words), 0)
                FROM documents WHERE corpus_id = ?1""",
                [corpus.id],
            )
        )
        keys = metadata_keys(Scope(store, (corpus,)))
        sizes = (sources, documents, sentences, words, binomials.get(corpus.id, 0))
        textless = corpus.kind == "text" and not has_text(Scope(store, (corpus,)))
        about = (
            ", ".join(keys),
            "counts only" if textless else corpus.kind,
            corpus.origin,
            corpus.licence,
        )
        found.append(CorpusInfo(corpus.name, corpus.language, *sizes, *about))
    return found


def sources(store: Store) -> list[SourceInfo]:
    """The files that each corpus was read from."""
    sql = """SELECT
            coalesce((SELECT min(path) FROM source_paths WHERE source_id = sources.id),
                sources.name),
            format, count(documents.id), coalesce(sum(words), 0), settings, digest
        FROM sources LEFT JOIN documents ON source_id = sources.id
        WHERE sources.corpus_id = ? GROUP BY sources.id"""
    return [
        SourceInfo(corpus.name, *row)
        for corpus in (chosen_corpora(store) if store.corpora else all_corpora(store))
        for row in store.rows(sql, [corpus.id])
    ]


def metadata_keys(scope: Scope) -> list[str]:
    rows = scope.store.rows(
        f"""SELECT DISTINCT key FROM document_fields JOIN document_sizes USING (document_id)
        WHERE {scope.condition} ORDER BY key"""
    )
    return [key for (key,) in rows]


def share_a_source(store: Store, one: str, other: str) -> bool:
    return bool(repeated_sources(store, [find_corpus(store, one), find_corpus(store, other)]))
