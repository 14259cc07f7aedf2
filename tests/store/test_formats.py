"""Every store that a release wrote must open whole. fixtures/ has one of each format."""

import lzma

import pytest

import binolex
from binolex.store.migrations import FORMAT_VERSION
from tests.helpers import ROOT, counts

FIXTURES = ROOT / "tests" / "store" / "fixtures"


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_store_of_each_format_opens_whole(version, write):
    """Made from examples/harbour.txt, with n-grams, a rejection, a mark and the models."""
    path = write("old.db", lzma.decompress((FIXTURES / f"format-{version}.db.xz").read_bytes()))
    with binolex.open_store(path) as store:
        harbour, reference = binolex.info(store)
        assert (harbour.words, harbour.licence, reference.kind) == (356, "MIT", "ngrams")
        assert counts(store)["knife and fork"] == 2
        assert "tired and happy" not in counts(store)
        assert [(c.verdict, c.active) for c in binolex.corrections(store)] == [
            ("rejected", True),
            ("lexicalised", True),
        ]
        assert [line.metadata for line in binolex.concord(store, "gin", "tonic")] == [
            {"year": 2026}
        ]
        found = binolex.order(store, "pepper", "salt")
        assert (found.model, found.preferred, found.count_ba) == ("combined", "salt", 3)
        assert binolex.order(store.select("reference"), "gin", "tonic").count_ab == 90
        assert binolex.fill(store, "salt _ pepper")[0].word == "and"
        binolex.ingest(store, write("more.txt", "She laid the knives and forks."), corpus="harbour")
        assert counts(store)["knife and fork"] == 3
