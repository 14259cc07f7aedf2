"""Hashes of the text that a model read, by which a change in it is noticed."""

import hashlib
import json
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from binolex.store.file.connection import Database, tables
from binolex.store.models.records import ARRAY_VERSIONS, ModelKind, ModelRecord
from binolex.store.select.corpora import chosen_corpora
from binolex.store.select.selection import Selection, Store
from binolex.store.select.subcorpus import Subcorpus


def corpus_states(store: Database, names: Iterable[str]) -> dict[str, str]:
    """For each corpus, a hash that changes whenever its content does."""
    found = {}
    for name in names:
        sql = """SELECT digest, format FROM sources
            WHERE corpus_id = (SELECT id FROM corpora WHERE name = ?) ORDER BY digest"""
        listed = json.dumps(list(store.rows(sql, [name])))
        found[name] = hashlib.sha256(listed.encode()).hexdigest()[:16]
    return found


def documents_state(subcorpus: Subcorpus) -> str:
    """A hash of which documents are selected."""
    rows = subcorpus.store.rows(
        f"""SELECT DISTINCT (SELECT digest FROM sources WHERE id = source_id), place
        FROM document_sizes WHERE {subcorpus.with_copies} ORDER BY 1, 2"""
    )
    return hashlib.sha256(json.dumps(list(rows)).encode()).hexdigest()[:16]


def mark_outdated_models(store: Database) -> None:
    """Flags the models whose corpora have changed. Older formats kept no such flag."""
    for kind, states in list(store.rows("SELECT kind, corpora FROM models")):
        if corpus_states(store, json.loads(states)) != json.loads(states):
            tables(store.connection).table("models").update(kind, {"holds_lost_text": 1})


def holding_lost_text(store: Store) -> list[str]:
    """The kinds of model that read text which has since been changed or removed."""
    return store.column("SELECT kind FROM models WHERE holds_lost_text")


def new_record(kind: ModelKind, subcorpus: Subcorpus, settings: dict[str, Any]) -> ModelRecord:
    """Call this before reading the corpora, so that a change during the build shows as one."""
    built = datetime.now(UTC).isoformat(timespec="microseconds")
    settings = settings | {
        "language": subcorpus.language,
        "where": list(subcorpus.selection.conditions),
    }
    settings |= {"documents": documents_state(subcorpus)} if subcorpus.selection.conditions else {}
    corpora = corpus_states(subcorpus.store, subcorpus.names)
    return ModelRecord(kind, built, settings, corpora, ARRAY_VERSIONS[kind])


def model_caveat(selection: Selection, record: ModelRecord) -> str | None:
    """Says how a model differs from the corpora that a query asks about, if it does."""
    store = selection.store
    held = corpus_states(store, record.corpora)
    if changed := [name for name, state in record.corpora.items() if held.get(name) != state]:
        return f"The {record.kind} model is older than {', '.join(changed)}. Build it again."
    asked = [corpus.name for corpus in chosen_corpora(selection)]
    seen, wanted = [*record.corpora, *record.settings["where"]], [*asked, *selection.conditions]
    if set(seen) != set(wanted):
        built, asks = ", ".join(seen), ", ".join(wanted)
        return f"The {record.kind} model was built on {built}; this query is about {asks}."
    return None
