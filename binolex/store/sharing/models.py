"""Decides which models go with a copy of some text, and what they may keep of it."""

import sqlite3
from dataclasses import replace

from binolex.arrays import pack_words, unpack_words
from binolex.store.file.connection import tables
from binolex.store.models.records import ModelRecord, copy_model, load_array, models, save_arrays
from binolex.store.models.states import corpus_states, documents_state, holding_lost_text
from binolex.store.select.conditions import Condition
from binolex.store.select.selection import Selection, Store
from binolex.store.select.subcorpus import Subcorpus, pooled
from binolex.store.sharing.redaction import Redaction
from binolex.text.spelling import field_name


def copy_models(
    store: Store, subcorpus: Subcorpus, outdated: set[str], redaction: Redaction | None
) -> None:
    """Copies each model whose text is all copied: a model holds something of all that it read."""
    barred = {*(model.kind for model in models(store)), *holding_lost_text(subcorpus.store)}
    for model in models(subcorpus.store):
        has_corpora = set(model.corpora) <= set(subcorpus.names) - outdated
        if model.kind in barred or not (has_corpora and _meets_conditions(model, subcorpus)):
            continue
        if redaction is None:
            copy_model(store.connection, subcorpus.store, model, with_text=True)
        elif _keys_of(model).isdisjoint({*redaction.left_out, "document", "source"}):
            record = _with_new_hashes(model, subcorpus.store, store)
            copy_model(store.connection, subcorpus.store, record, with_text=False)
            _redact_words(store, record, redaction)


def _meets_conditions(model: ModelRecord, subcorpus: Subcorpus) -> bool:
    """Whether the model read only selected documents, even if metadata has changed since."""
    if not subcorpus.selection.conditions:
        return True
    if not set(model.settings["where"]) >= set(subcorpus.selection.conditions):
        return False
    own = Selection(subcorpus.store, tuple(model.corpora), tuple(model.settings["where"]))
    return model.settings.get("documents") == documents_state(pooled(own))


def _keys_of(model: ModelRecord) -> set[str]:
    return {field_name(Condition.parse(typed).key) for typed in model.settings["where"]}


def _with_new_hashes(model: ModelRecord, other: Store, store: Store) -> ModelRecord:
    """With the new store's hashes. The old are of files' digests, so could confirm a guess."""
    before, after = (corpus_states(own, model.corpora) for own in (other, store))
    corpora = {
        name: after[name] if state == before[name] else "" for name, state in model.corpora.items()
    }
    settings = {key: value for key, value in model.settings.items() if key != "documents"}
    return replace(model, corpora=corpora, settings=settings)


def _redact_words(store: Store, record: ModelRecord, redaction: Redaction) -> None:
    """Renames each unsafe word so that no one can ask for it. Its rows stay in the arrays."""
    connection, packed = store.connection, load_array(store, record, "words")
    words = [] if packed is None else unpack_words(packed)
    shown = [
        word if not number or redaction.keeps_word(word) else f"<withheld-{number}>"
        for number, word in enumerate(words)
    ]
    if shown != words:
        save_arrays(connection, record, {"words": pack_words(shown)})
    if record.kind == "classes":
        _redact_members(connection, set(words) - set(shown))


def _redact_members(connection: sqlite3.Connection, redacted: set[str]) -> None:
    connection.executemany("DELETE FROM word_class_members WHERE word = ?", zip(redacted))
    for *key, members in connection.execute("SELECT kind, class, members FROM classes").fetchall():
        kept = " ".join(word for word in members.split(" ") if word not in redacted)
        if kept != members:
            tables(connection).table("classes").update(key, {"members": kept})
