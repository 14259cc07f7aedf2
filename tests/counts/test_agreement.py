"""All commands and views give the same counts, over random corpora and selections."""

import tempfile
from collections import Counter
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import binolex
from tests.helpers import records, varied

WORDS = [
    *("cups jugs NNS", "cup jug NN", "cups jug NN", "Cups Jugs NNP", "ups downs NNS", "up down RB"),
    *(
        "singing dancing VBG",
        "singing dancing NN",
        "sang danced VBD",
        "sing dance NN",
        "more more RB",
    ),
]


@st.composite
def phrases(draw):
    *pair, tag = draw(st.sampled_from(WORDS)).split()
    first, second = draw(st.permutations(pair))
    return f"{first} {draw(st.sampled_from(['and', 'and', 'and', 'or']))} {second} {tag}"


METADATA = st.fixed_dictionaries(
    {
        "genre": st.sampled_from(["news", "NEWS", "Étude", "étude"]),
        "year": st.sampled_from([1899, 1901]),
    },
    optional={"author": st.sampled_from(["Poe", "poe", "Eliot"])},
)
DOCUMENTS = st.lists(
    st.tuples(st.lists(phrases(), min_size=2, max_size=9), METADATA), min_size=1, max_size=4
)
FILES = st.lists(
    st.tuples(DOCUMENTS, st.sampled_from([["one"], ["two"], ["one", "two"]])),
    min_size=1,
    max_size=3,
)
CONDITIONS = st.lists(
    st.sampled_from(["genre=news", "genre!=ÉTUDE", "year>1900", "lot<700", "corpus!=two"]),
    max_size=2,
)
COUNTED = st.builds(binolex.Counted, st.sampled_from(["and", "and", "or"]), st.booleans())


@contextmanager
def corpus(files):
    """Gives the store, and a function that opens another beside it."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:

        def opened(name):
            return stack.enter_context(binolex.open_store(Path(folder, name), create=True))

        store = opened("all.db")
        for number, (documents, corpora) in enumerate(files):
            Path(folder, f"{number}.vrt").write_text(records(*documents), encoding="utf-8")
            for name in corpora:
                binolex.ingest(store, Path(folder, f"{number}.vrt"), corpus=name)
        yield store, opened


def is_empty(selection):
    try:
        return not binolex.binomials(selection)
    except binolex.RequestError as error:
        assert "No document" in str(error)
        return True


def figures(row):
    return pytest.approx(
        (row.count_ab, row.count_ba, row.p_ab, row.low, row.high, row.reversibility)
    )


def listed(selection):
    return {
        (r.a, r.b): (r.binomial, r.count_ab, r.count_ba, r.sentences)
        for r in binolex.binomials(selection)
    }


@given(FILES, CONDITIONS, st.sampled_from(["lemma", "form"]), COUNTED)
def test_every_command_agrees_with_the_list(files, conditions, unit, counted):
    with corpus(files) as (store, _):
        selection = store.where(*conditions).counting(unit, counted)
        assume(not is_empty(selection))
        rows = binolex.binomials(selection)
        assert len({frozenset(row.binomial.split()) for row in rows}) == len(rows)
        for row in rows:
            forms = row.binomial.split()[::2]
            for pair in ((row.a, row.b), forms):
                assert figures(binolex.order(selection, *pair)) == figures(row).expected
            assert len(list(binolex.concord(selection, row.binomial))) == row.count_ab
            assert len(list(binolex.concord(selection, *forms))) == row.count_ab + row.count_ba
            assert row in binolex.binomials(selection, row.binomial)
            periods = binolex.trend(selection, *forms, step=100)
            groups = [(f"century={period.group}", period) for period in periods]
            for key in ("genre", "author", "corpus"):
                if key != "author" or any("author" in m for found, _ in files for _, m in found):
                    by_key = binolex.order_by_group(selection, *forms, key)
                    groups += [(f"{key}={g.group}", g) for g in by_key if g.group]
            assert sum(period.count_ab for period in periods) == row.count_ab
            for condition, group in groups:
                alone = binolex.order(selection.where(condition), *forms)
                assert (alone.count_ab, alone.count_ba) == (group.count_ab, group.count_ba)
                assert (alone.observed_p_ab, alone.observed_low) == (group.p_ab, group.low)
        path = Path(store.path).with_name("other.tagged")
        path.write_text(varied(*["cups and jugs"] * 9))
        with binolex.open_store(path.with_suffix(".db"), create=True) as other:
            binolex.ingest(other, path)
            compared = binolex.compare(selection, other.select().counting(unit, counted))
        for difference in compared.differences:
            found = binolex.order(selection, *difference.binomial.split()[::2])
            assert (found.count_ab, found.p_ab) == (difference.first_ab, difference.first_share)


@given(FILES)
def test_the_views_agree_with_the_list(files):
    with corpus(files) as (store, _):
        for size in binolex.info(store):
            part, name = store.select(size.corpus), [size.corpus]
            for unit, view, side in (
                ("lemma", "binomial_counts", "word"),
                ("form", "binomial_form_counts", "form"),
            ):
                expected = Counter()
                for row in binolex.binomials(part, unit=unit):
                    expected.update({(row.a, row.b): row.count_ab, (row.b, row.a): row.count_ba})
                where = "WHERE conjunction = 'and' AND corpus = ?"
                columns = f"first_{side}, second_{side}"
                sums = store.rows(f"SELECT {columns}, count FROM {view} {where}", name)
                assert {(a, b): count for a, b, count in sums} == +expected
                tokens = (
                    f"SELECT {columns} FROM binomial_tokens {where} AND first_form != second_form"
                )
                assert Counter(store.rows(tokens, name)) == expected
                assert size.binomials == expected.total()
            sql = "SELECT a, b, count_ab, count_ba FROM binomial_orders WHERE corpus = ?"
            for a, b, *both in store.rows(sql, name):
                found = binolex.order(part, a, b)
                assert [found.count_ab, found.count_ba] == both


@settings(max_examples=20)
@given(FILES, CONDITIONS, st.booleans())
def test_an_export_answers_as_its_selection_does(files, conditions, counts_only):
    with corpus(files) as (store, opened):
        selection = store.where(*conditions)
        assume(not is_empty(selection))
        binolex.export(
            selection, store.path.with_name("sent.db"), counts_only=counts_only, keep=["files"]
        )
        sent = opened("sent.db")
        assert listed(sent) == listed(selection)
        assert binolex.group_sizes(sent, "lot") == binolex.group_sizes(selection, "lot")
        sizes = [
            [
                (size.corpus, size.documents, size.words, size.binomials)
                for size in binolex.info(side)
            ]
            for side in (sent, selection)
        ]
        assert sizes[0] == sizes[1]


@settings(max_examples=20)
@given(FILES, st.booleans())
def test_overlapping_parts_merge_into_the_whole(files, counts_only):
    with corpus(files) as (store, opened):
        joined = opened("joined.db")
        for number, condition in enumerate(["year>1900", "genre=news", "genre!=news"]):
            try:
                path = store.path.with_name(f"{number}.db")
                binolex.export(
                    store.where(condition), path, counts_only=counts_only, keep=["files"]
                )
            except binolex.RequestError as error:
                assert "No document" in str(error)
            else:
                binolex.merge(joined, opened(path.name))
        assert listed(joined) == listed(store)
        assert binolex.group_sizes(joined, "lot") == binolex.group_sizes(store, "lot")
