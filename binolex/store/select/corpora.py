"""The corpora in a store."""

from dataclasses import dataclass

from binolex.errors import RequestError, did_you_mean
from binolex.store.file.connection import tables
from binolex.store.select.conditions import Condition
from binolex.store.select.selection import Selectable, Selection, Store, store_of
from binolex.text.languages import ENGLISH
from binolex.text.spelling import field_name


@dataclass(frozen=True)
class Corpus:
    id: int
    name: str
    language: str
    kind: str  # text or ngrams
    origin: str | None
    licence: str | None


def all_corpora(store: Store) -> list[Corpus]:
    sql = "SELECT id, name, language, kind, origin, licence FROM corpora ORDER BY id"
    return [Corpus(**row) for row in store.named_rows(sql)]


def corpora_by_name(store: Store) -> dict[str, Corpus]:
    return {corpus.name: corpus for corpus in all_corpora(store)}


def find_corpus(store: Store, name: str) -> Corpus:
    corpora = corpora_by_name(store)
    if name not in corpora:
        raise RequestError(
            f"{store.path} has no corpus named {name!r}. It has: {', '.join(corpora) or 'none'}."
            + did_you_mean(str(name), corpora)
        )
    return corpora[name]


def chosen_corpora(selection: Selection) -> list[Corpus]:
    """The corpora that are named or, with none, all text. N-grams are used only by name."""
    named = [find_corpus(selection.store, name) for name in dict.fromkeys(selection.corpora)]
    chosen = named or [corpus for corpus in all_corpora(selection.store) if corpus.kind == "text"]
    for condition in map(Condition.parse, selection.conditions):
        if chosen and _names_corpora(condition, selection.store):
            names = condition.named([corpus.name for corpus in chosen])
            if not (chosen := [c for c in chosen if (c.name in names) != condition.excludes]):
                raise RequestError(
                    f"No document has {condition}. Check the values.", see="group_sizes()"
                )
    return chosen


def document_conditions(selection: Selection) -> list[Condition]:
    """The conditions on documents, as against `corpus=...`, which chooses whole corpora."""
    conditions = map(Condition.parse, selection.conditions)
    return [condition for condition in conditions if not _names_corpora(condition, selection.store)]


def _names_corpora(condition: Condition, store: Store) -> bool:
    own = "SELECT 1 FROM document_fields WHERE key = 'corpus'"
    return field_name(condition.key) == "corpus" and not store.value(own)


def describe_corpus(store: Selectable, name: str, origin: str | None, licence: str | None) -> None:
    """Record where a corpus came from, and its terms. None leaves what is recorded."""
    terms = {"origin": origin, "licence": licence}
    given = {key: value for key, value in terms.items() if value is not None}
    with store_of(store).writing() as connection:
        tables(connection).table("corpora").update(find_corpus(store_of(store), name).id, given)


def only_language(store: Store) -> str:
    """The language in which to read a sheet about the whole store. English, if it has several."""
    languages = {corpus.language for corpus in all_corpora(store)}
    return languages.pop() if len(languages) == 1 else ENGLISH
