"""Builds the models on part of a store, in a copy, so that the store's own stay as they are."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from binolex.ordering.learning.build import build_order, weighing_of
from binolex.ordering.models.loading import model_kind
from binolex.records import ADJECTIVES
from binolex.store.file.opening import open_store
from binolex.store.models.records import delete_model, find_model
from binolex.store.select.selection import Selection, Store
from binolex.store.select.subcorpus import text_subcorpus


@contextmanager
def scratch_store() -> Iterator[Store]:
    with (
        TemporaryDirectory(prefix="binolex-") as folder,
        open_store(Path(folder, "trial.db"), create=True) as store,
    ):
        yield store


@contextmanager
def trial_copy(selection: Selection) -> Iterator[Selection]:
    text_subcorpus(selection)
    with scratch_store() as copy:
        with copy.explaining_failures():
            selection.store.connection.backup(copy.connection)
        yield replace(selection, store=copy)


def builder_like(selection: Selection) -> Callable[[Selection], None]:
    """What builds the order model of a part, and weighs its text as the store's own model does."""
    role = selection.counted.conjunction
    record = find_model(selection.store, model_kind(role))
    weighing = weighing_of(selection.store, record) if record else {}

    def build_afresh(part: Selection) -> None:
        with part.store.writing() as connection:
            delete_model(connection, "classes")
        build_order(part, adjectives=role == ADJECTIVES, **weighing)

    return build_afresh
