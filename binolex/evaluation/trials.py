"""Builds the models on part of a store, in a copy, so that the store's own stay as they are."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from binolex.ordering.learning.build import build_order
from binolex.store.connection import Store, open_store
from binolex.store.corpora import require_text, scope_of
from binolex.store.models import delete_model
from binolex.store.pairs import ADJECTIVES, Counted


@contextmanager
def trial_store(store: Store) -> Iterator[Store]:
    require_text(scope_of(store))
    with (
        TemporaryDirectory(prefix="binolex-") as folder,
        open_store(Path(folder, "trial.db"), create=True) as copy,
    ):
        with copy.explaining_failures():
            store.connection.backup(copy.connection)
        yield copy.select(*store.corpora).where(*store.conditions)


def build_afresh(part: Store, counted: Counted) -> None:
    with part.writing() as connection:
        delete_model(connection, "classes")
    build_order(part, adjectives=counted.conjunction == ADJECTIVES)
