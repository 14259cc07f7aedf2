"""The corpora in a store: which there are, which a query looks at, and their sizes."""

from dataclasses import dataclass

from binolex.errors import RequestError, did_you_mean
from binolex.store.connection import Store


@dataclass(frozen=True)
class Corpus:
    id: int
    name: str
    language: str


@dataclass(frozen=True)
class Scope:
    """The documents that a query counts."""

    store: Store
    corpora: tuple[Corpus, ...]
    repeated_sources: tuple[int, ...]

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
        """SQL that holds for rows whose corpus_id and source_id are in scope."""
        repeated = ", ".join(map(str, self.repeated_sources))
        return f"+corpus_id IN ({self.corpus_ids}) AND source_id NOT IN ({repeated})"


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


@dataclass(frozen=True)
class SourceInfo:
    corpus: str
    source: str
    format: str
    documents: int
    words: int
    digest: str


def all_corpora(store: Store) -> list[Corpus]:
    return [
        Corpus(*row) for row in store.rows("SELECT id, name, language FROM corpora ORDER BY id")
    ]


def find_corpus(store: Store, name: str) -> Corpus:
    corpora = {corpus.name: corpus for corpus in all_corpora(store)}
    if name not in corpora:
        raise RequestError(
            f"{store.path} has no corpus named {name!r}. It has: {', '.join(corpora) or 'none'}."
            + did_you_mean(name, corpora)
        )
    return corpora[name]


def chosen_corpora(store: Store) -> list[Corpus]:
    return [find_corpus(store, name) for name in dict.fromkeys(store.corpora)] or all_corpora(store)


def scope_of(store: Store) -> Scope:
    """Pool the selected corpora. A source that several of them hold counts once."""
    corpora = chosen_corpora(store)
    if not corpora:
        raise RequestError(f"{store.path} holds no corpus yet. Add one with `binolex ingest PATH`.")
    if len({corpus.language for corpus in corpora}) > 1:
        listed = ", ".join(f"{corpus.name} ({corpus.language})" for corpus in corpora)
        raise RequestError(f"Languages are never pooled: {listed}. Choose with --corpus NAME.")
    return Scope(store, tuple(corpora), repeated_sources(store, corpora))


def repeated_sources(store: Store, corpora: list[Corpus]) -> tuple[int, ...]:
    if len(corpora) == 1:
        return ()
    ids = ", ".join(str(corpus.id) for corpus in corpora)
    rows = store.rows(
        f"""SELECT DISTINCT later.id FROM sources AS later JOIN sources AS earlier USING (digest)
        WHERE earlier.id < later.id
        AND earlier.corpus_id IN ({ids}) AND later.corpus_id IN ({ids})"""
    )
    return tuple(source for (source,) in rows)


def count_documents(scope: Scope, at_most: int) -> int:
    sql = f"SELECT count(*) FROM (SELECT 1 FROM documents WHERE {scope.condition} LIMIT ?)"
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
    for corpus in chosen_corpora(store):
        sources, documents, sentences, words = next(
            store.rows(
                """SELECT (SELECT count(*) FROM sources WHERE corpus_id = ?1), count(*),
                    coalesce(sum(sentences), 0), coalesce(sum(words), 0)
                FROM documents WHERE corpus_id = ?1""",
                [corpus.id],
            )
        )
        keys = metadata_keys(Scope(store, (corpus,), ()))
        sizes = (sources, documents, sentences, words, binomials.get(corpus.id, 0))
        found.append(CorpusInfo(corpus.name, corpus.language, *sizes, ", ".join(keys)))
    return found


def sources(store: Store) -> list[SourceInfo]:
    """The files that each corpus was read from."""
    sql = """SELECT
            coalesce((SELECT min(path) FROM source_paths WHERE source_id = sources.id),
                sources.name),
            format, count(documents.id), coalesce(sum(words), 0), digest
        FROM sources LEFT JOIN documents ON source_id = sources.id
        WHERE sources.corpus_id = ? GROUP BY sources.id"""
    return [
        SourceInfo(corpus.name, *row)
        for corpus in chosen_corpora(store)
        for row in store.rows(sql, [corpus.id])
    ]


def metadata_keys(scope: Scope) -> list[str]:
    rows = scope.store.rows(
        f"""SELECT DISTINCT key FROM document_fields JOIN documents ON id = document_id
        WHERE {scope.condition} ORDER BY key"""
    )
    return [key for (key,) in rows]


def share_a_source(store: Store, one: str, other: str) -> bool:
    return bool(repeated_sources(store, [find_corpus(store, one), find_corpus(store, other)]))
