import pytest

import binolex
from tests.helpers import tagged


@pytest.fixture
def load(store, write):
    def load(name, content, **options):
        (outcome,) = binolex.import_ngrams(store, write(name, content), corpus="ref", **options)
        return outcome

    return load


def answer(store, a="salt", b="pepper", **options):
    return binolex.order(store.select("ref"), a, b, **options)


TAGGED = "salt_NOUN and_CONJ pepper_NOUN\t{0}\nsalt and pepper_NOUN\t{0}\nsalt and _NOUN_\t{0}\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "3-00000-of-00001",
            "Salt and pepper\t1990,45,3\npepper and salt\t1990,22,2\t1992,20,1\n"
            + "salt and pepper\t1990,30,2\t1991,25,1\n"
            + TAGGED.format("1990,30,2"),
        ),
        (
            "v2.txt",
            "pepper and salt\t1990\t42\t9\nsalt and pepper\t1990\t60\t9\n"
            + TAGGED.format("1990\t60\t9")
            + "salt and pepper\t1991\t40\t9\r\n",
        ),
        (
            "3gm-0000",
            "<S> and salt\t50\npepper and salt\t42\nsalt and pepper\t100\nx salt and pepper\t44",
        ),
        ("table.csv", "salt and pepper,100\npepper and salt,42\n"),
        ("table.csv", "Counts\nFrequency;Phrase\n100;Salt and pepper\n42;pepper and salt\n"),
        ("table.csv", "a,b,count_ab,count_ba\npepper,salt,42,100\n"),
    ],
)
def test_every_layout_gives_the_same_counts(name, content, load, store):
    load(name, content)
    found = answer(store)
    assert (found.count_ab, found.count_ba, found.reversibility) == (100, 42, "reversible")


def test_an_order_under_the_cutoff_is_not_zero(load, store):
    load("3-00000-of-00001", "cups and jugs\t1990,9000,9\nsalt and pepper\t1990,60,9\n")
    found = answer(store)
    assert (found.count_ba, found.preferred, found.reversibility) == (None, "salt", "undetermined")
    assert answer(store, "cups", "jugs").reversibility == "frozen"  # 39 is under a tenth
    assert store.value("SELECT count(ratio) + count(count_ab + count_ba) FROM binomial_orders") == 0


@pytest.mark.parametrize(
    ("first", "second", "line"),
    [
        ("3-00001-of-00002", "3-00000-of-00002", "{}\t1990,9000,9\n"),
        (
            "googlebooks-eng-all-3gram-20120701-sa",
            "googlebooks-eng-all-3gram-20120701-pe",
            "{}\t1990\t9000\t9\n",
        ),
        ("3gm-0001", "3gm-0000", "{}\t9000\n"),
    ],
)
def test_a_half_loaded_set_freezes_nothing(first, second, line, load, store):
    load(first, line.format("salt and pepper"))
    found = answer(store)
    assert (found.count_ab, found.count_ba, found.p_ab) == (9000, None, 0.5)
    assert (found.reversibility, "not loaded" in found.note) == ("undetermined", True)
    assert binolex.binomials(store.select("ref"), only="frozen") == []
    load(second, line.format("peas and beans"))
    assert answer(store).reversibility == "frozen"


def test_a_lemma_pair_is_looked_up_by_its_attested_and_base_forms(load, add, store):
    add("a.tagged", tagged("saddened and angered", tag="VBD"))
    load("a.tsv", "saddened and angered\t70\nanger and sadden\t50\nsaddens and angers\t900\n")
    found = answer(store, "sadden", "anger")
    assert (found.count_ab, found.count_ba, found.form_count_ab) == (70, 50, None)
    assert binolex.order(store, "sadden", "anger").count_ab == 1  # n-grams are used only by name
    assert binolex.evaluate_order(store, "ref").cells[0].gold == "ref"
    assert binolex.compare(store, store.select("ref")).agreement[1].percent == 100


def test_years_are_kept(load, store):
    load(
        "3-00000-of-00001",
        "pepper and salt\t1851,30,9\t1990,10,9\nsalt and pepper\t1855,10,9\t1999,90,9\n",
    )
    periods = binolex.trend(store.select("ref"), "salt", "pepper")
    assert [(p.group, p.p_ab) for p in periods] == [(1850, 10.5 / 41), (1990, 90.5 / 101)]
    assert answer(store.where("year<1900")).preferred == "pepper"
    assert (
        store.value("SELECT count FROM ngram_years WHERE first_form = 'salt' AND year = 1999") == 90
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("100\tsalt and pepper\n", "count comes before"),
        ("salt and pepper\t60000\t1990\t9\n", "line 1"),
        ("salt and pepper\t100\t1990\t9\n", "order of the columns"),
        ("a and b\t1990,1,1\nx y z\t1990,1,1\nsalt and pepper\t1990,4", "line 3"),
    ],
)
def test_a_malformed_file_leaves_nothing(content, message, load, store):
    assert message in load("a.txt", content).note
    assert binolex.info(store) == []


def test_other_lengths_of_ngram_are_not_counted_again(load):
    assert load("4gm-0000", "salt and pepper .\t50\n").status == "skipped"


def test_a_table_does_not_complete_a_published_set(load, store):
    load("3gm-0088", "salt and pepper \t5000\n")
    load("extra.csv", "a,b,count_ab,count_ba\ncat,dog,70,50\n")
    assert (answer(store).count_ab, answer(store).reversibility) == (5000, "undetermined")


def test_a_listed_zero_is_zero_and_a_blank_is_not(load, store):
    load("a.csv", "a,b,count_ab,count_ba\ncat,dog,70,0\nsalt,pepper,500,\n")
    assert (answer(store, "cat", "dog").count_ba, answer(store).count_ba) == (0, None)


def test_a_wrong_claim_of_completeness_can_be_taken_back(load, store):
    for complete, expected in ((True, "frozen"), (False, "undetermined")):
        load("3gm-0088", "salt and pepper\t5000\n", complete=complete)
        assert answer(store).reversibility == expected


def test_a_list_of_ngrams_has_the_counts_that_order_gives(load, add, store):
    add("a.tagged", tagged("cups and jugs", "ups and downs") + tagged("up and down", tag="RB"))
    lines = [
        "cup and jug\t1850,50,1",
        "cups and jugs\t1850,10,1\t1950,70,1",
        "jugs and cups\t1950,45,1",
    ]
    lines += ["up and down\t1950,900,1", "ups and downs\t1950,90,1"]
    load("3-00000-of-00001", "\n".join(lines))
    for conditions, cups in (((), (130, 45)), (("year>1900",), (70, 45))):
        part = store.select("ref").where(*conditions)
        rows = {row.binomial: (row.count_ab, row.count_ba) for row in binolex.binomials(part)}
        assert rows == {
            "up and down": (900, None),
            "cups and jugs": cups,
            "ups and downs": (90, None),
        }
        for phrase, listed in rows.items():
            found = binolex.order(part, *phrase.split(" and "))
            assert (found.count_ab, found.count_ba) == listed
