"""A count and its denominator come from the same text, and a selection means one thing."""

import math
from pathlib import Path

import pytest

import binolex
from binolex.store.select.groups import is_among
from tests.helpers import conllu, counts, records, tagged

GERMAN = conllu("Salz Salz NOUN 0 root", "und und CCONJ 3 cc", "Pfeffer Pfeffer NOUN 1 conj")


@pytest.fixture
def genres(add, store):
    secret = (["zebras and yaks", "cups and jugs"], {"id": "diary", "genre": "private"})
    add("a.vrt", records((["cups and jugs"], {"id": "paper", "genre": "news"}), secret))
    return store


def test_text_that_was_never_searched_dilutes_no_rate(add, store, cli):
    add("tree.conllu", GERMAN, language="de", corpus="tree")
    add("raw.txt", "Das ist nur ein Satz mit Salz und Pfeffer.", language="de", corpus="raw")
    assert binolex.binomials(store)[0].per_million == pytest.approx(1e6 / 3)
    assert [(part.corpus, part.words) for part in binolex.left_out(store)] == [("raw", 9)]
    assert [size.binomials for size in binolex.info(store)] == [1, None]
    assert store.value("SELECT sum(words) FROM document_sizes WHERE searched") == 3
    for command in ("binomials", "order Salz Pfeffer", "order Salz Pfeffer --by corpus"):
        assert "Left out: 9 words in 1 document of raw" in cli(*command.split()).err
    assert len(list(binolex.concord(store, "Salz"))) == 2
    with pytest.raises(binolex.RequestError, match="never searched"):
        binolex.order(store.select("raw"), "Salz", "Pfeffer")


def test_a_frequency_is_the_selections_or_is_unknown(genres, add):
    add("b.tagged", tagged("cups and pots"), fields={"genre": "menu"})
    binolex.export(genres, "counts.db", counts_only=True, keep=["files", "words"])
    binolex.export(genres, "pooled.db", counts_only=True)

    def rates(selection):
        (row,) = binolex.norms(selection, [("cups", "zebras")])
        return row.frequency_a, row.per_million_a, row.frequency_b

    with binolex.open_store("counts.db") as counted:
        assert rates(genres) == rates(counted) == (3, 1e6 * 3 / 16, 1)
        assert (
            rates(genres.where("genre=menu"))
            == rates(counted.where("genre=menu"))
            == (1, 250_000, 0)
        )
        assert rates(genres.where("genre=news")) == (1, 250_000, 0)
        assert rates(counted.where("genre=news")) == (None, None, None)
        binolex.export(counted.where("genre=news"), "part.db")
    with binolex.open_store("part.db") as part:
        assert rates(part) == (None, None, None)
    with binolex.open_store("pooled.db") as pooled:  # whose short files share one list of words
        assert rates(pooled) == rates(genres)
        assert rates(pooled.where("genre=menu")) == (None, None, None)


@pytest.mark.parametrize("counts_only", [False, True])
def test_an_export_of_a_selection_has_nothing_of_the_rest(genres, counts_only):
    binolex.judge_tokens(
        genres, "rejected", [f"2@{next(binolex.concord(genres, 'zebras')).char_start}"]
    )
    binolex.mark_pairs(genres, {("zebras", "yaks"): "semi"})
    binolex.build_order(genres)
    binolex.export(genres.where("genre=news"), "sent.db", counts_only=counts_only)
    for word in (b"zebra", b"diary", b"private"):
        assert word not in Path("sent.db").read_bytes()
    (size,) = binolex.info(genres.where("genre=news"))
    assert (size.documents, size.words, size.binomials) == (1, 4, 1)


def test_the_whole_file_takes_the_place_of_its_parts(genres):
    binolex.export(genres.where("genre=news"), "sent.db")
    with binolex.open_store("sent.db") as sent:
        assert binolex.ingest(sent, "a.vrt")[0].status == "replaced"
        assert counts(sent) == counts(genres)


def test_a_file_in_two_corpora_meets_a_condition_or_its_opposite(add, store):
    add("a.tagged", tagged("salt and pepper"), corpus="all")
    add("a.tagged", tagged("salt and pepper"), corpus="part", fields={"genre": "x"})
    add("b.tagged", tagged("pepper and salt"), corpus="all")
    found = [binolex.order(store.where(c), "salt", "pepper") for c in ("genre=x", "genre!=x")]
    assert [(row.count_ab, row.count_ba) for row in found] == [(1, 0), (0, 1)]
    by_corpus = binolex.order_by_group(store, "salt", "pepper", "corpus")
    assert [(row.group, row.count_ab) for row in by_corpus] == [("all", 1), ("part", 1)]


def test_a_group_is_what_its_condition_picks(add, store):
    authors = ["Poe, Edgar", "POE, EDGAR", "Poe, Edgar", "Poe", "Émile", "émile"]
    add("a.vrt", records(*((["cups and jugs"], {"author": name}) for name in authors)))
    sizes = {size.group: size.documents for size in binolex.group_sizes(store, "author")}
    assert sizes == {"Poe": 1, "Poe, Edgar": 3, "Émile": 2}
    for author, documents in sizes.items():
        assert binolex.info(store.where(f"author={author}"))[0].documents == documents


def test_a_selection_by_one_author_has_the_share_of_its_export_and_of_its_group(add, store):
    poe = [(["salt and pepper"], {"author": "Poe"}) for _ in range(40)]
    add("a.vrt", records(*poe, (["salt and pepper"], {"author": "Eliot"})))
    binolex.export(store.where("author=Poe"), "poe.db")
    _, group = binolex.order_by_group(store, "salt", "pepper", "author")
    with binolex.open_store("poe.db") as sent:
        shares = {
            binolex.order(s, "salt", "pepper").p_ab for s in (sent, store.where("author=Poe"))
        }
    assert shares == {group.p_ab}
    assert group.p_ab == pytest.approx((1.5 + math.log(40)) / (2 + math.log(40)))


@pytest.mark.parametrize("condition", ["year>=1,900", "year<900s", "year!==1800", "lot<1e2"])
def test_a_mistyped_condition_is_refused(condition, add, store):
    add("a.vrt", records((["salt and pepper"], {"year": 1800})))
    with pytest.raises(binolex.RequestError):
        binolex.info(store.where(condition))


@pytest.mark.parametrize("condition", ["corpus=b", "corpus!=a"])
def test_a_condition_on_the_corpus_parts_two_that_share_a_file(condition, add, store):
    for corpus in "ab":
        add("a.tagged", tagged("salt and pepper"), corpus=corpus)
    assert [(row.corpus, row.binomials) for row in binolex.info(store.where(condition))] == [
        ("b", 1)
    ]


@pytest.mark.parametrize(
    "documents", [[], [1], [2, 3, 4, 9], range(1, 40, 2), range(2, 2500, 2), range(5, 2000)]
)
def test_each_way_to_name_documents_picks_just_those(documents, store):
    every = "SELECT value AS document_id FROM json_each(?)"
    for word, wanted in (("", set(documents)), ("NOT", set(range(1, 3000)) - set(documents))):
        sql = f"SELECT document_id FROM ({every}) WHERE {word} {is_among(documents)}"
        assert set(store.column(sql, [str(list(range(1, 3000)))])) == wanted
