"""Saved lists, slopes, overlapping sides and other languages."""

import csv
import random
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.stats import t

import binolex
from binolex.analysis.trend import Observation, slope
from tests.helpers import records, varied


def saved(name):
    return list(csv.DictReader(Path(name).read_text(encoding="utf-8-sig").splitlines()))


@pytest.fixture
def classes(add, store):
    nouns = varied(
        *["work and play"] * 3, "play and work", "cats and dogs", "cat and dog", "tea or milk"
    )
    verbs = varied(*["play and work"] * 6, *["go and see"] * 2, "come and go", tag="VB")
    add("a.tagged", nouns + verbs + varied("a and b") + "big/JJ red/JJ ball/NN\n")
    return store


@pytest.mark.parametrize(
    "options", ["", "--pos noun", "--pos verb", "--conjunction or", "--unit form", "--adjectives"]
)
def test_a_saved_list_is_counted_as_it_was(options, classes, cli):
    cli("binomials", *options.split(), "--output", "list.csv")
    listed = [(int(row["count_ab"]), int(row["count_ba"])) for row in saved("list.csv")]
    for command in ("order", "irreversibility --min-count 1"):
        rows = cli(*command.split(), "--pairs", "list.csv", "--format", "json").rows
        assert sorted((row["count_ab"], row["count_ba"]) for row in rows) == sorted(listed) != []


def test_letters_are_labels_and_serial_verbs_can_be_left_out(classes):
    def listed(**options):
        return {row.binomial.lower() for row in binolex.binomials(classes, **options)}

    assert "a and b" not in listed()
    assert "a and b" in listed(counted=binolex.Counted(names=True))
    assert listed() - listed(serial_verbs=False) == {"go and see"}
    assert len(binolex.irreversibility(classes, min_count=1, serial_verbs=False).pairs) == 3


def test_irreversibility_by_part_of_speech(classes, cli):
    rows = cli(
        "irreversibility", "--by", "pos", "--min-count", "1", "--format", "json", "--plot", "a.svg"
    ).rows
    assert [(row["pos"], row["pairs"], row["mean"]) for row in rows] == [
        ("VERB", 3, 90),
        ("NOUN", 1, 100),
    ]


@pytest.mark.parametrize("kind", ["share", "rate"])
def test_a_slope_has_the_error_that_statsmodels_gives(kind):
    rng = random.Random(0)
    rows = []
    for author in range(25):
        year, habit = 1800 + 4 * author, rng.uniform(-0.2, 0.2)
        for _ in range(rng.randint(1, 12)):
            size = 1 if kind == "share" else rng.randint(20, 90)
            hits = sum(rng.random() < 0.7 - author / 100 + habit for _ in range(size))
            rows.append(Observation(year + rng.randint(0, 9), author, hits, size))
    years, authors, hits, sizes = np.array(rows, float).T
    family = sm.families.Binomial() if kind == "share" else sm.families.Poisson()
    model = sm.GEE(
        hits, sm.add_constant(years - 1850), authors, family=family, offset=np.log(sizes)
    )
    fitted = model.fit(cov_type="bias_reduced")
    expected = fitted.params[1], 2 * t.sf(abs(fitted.tvalues[1]), 24)
    assert slope(rows, kind) == pytest.approx(expected, rel=1e-4)


def dated(orders):
    """Each author has a year, and so many uses of each order."""
    return records(
        *(
            (["salt and pepper"] * ab + ["pepper and salt"] * ba, {"year": year, "author": n})
            for n, (year, ab, ba) in enumerate(orders)
        )
    )


def test_one_prolific_author_makes_no_trend_and_many_do(add, store):
    add("a.vrt", dated([*((1800 + 5 * n, 4, 1) for n in range(20)), (1900, 2, 198)]))
    add(
        "b.vrt", dated([(1800 + 5 * n, 9 - n // 3, 1 + n // 3) for n in range(21)]), corpus="moving"
    )
    steady, moving = (
        binolex.trend(store.select(own), "salt", "pepper", step=50) for own in ("main", "moving")
    )
    assert steady[0].trend_p > 0.3
    assert moving[0].trend_p < 0.001
    assert [period.middle_year for period in moving] == [1822.5, 1872.5, 1900]
    (alone,) = binolex.changes(
        store.select("moving"), split=1850, pair=("salt", "pepper")
    ).differences
    assert alone.p == alone.q
    shares = binolex.set_trend(store.select("moving"), [("salt", "pepper")], step=50)
    assert (shares.each[0].trend_p, shares.pooled[-1].middle_year) == (moving[0].trend_p, 1900)


@pytest.fixture
def overlapping(add, store):
    add(
        "a.vrt",
        records(
            (["salt and pepper"] * 6, {"genre": "book", "year": 1800}),
            (["pepper and salt"] * 6, {"genre": "book", "year": 1900}),
            (["tea and cake"], {"genre": "talk", "year": 1820}),
        ),
    )
    return store


@pytest.mark.parametrize("more", [[], ["--keyness"], ["--keyness", "--words"]])
def test_a_side_within_the_other_is_set_against_its_rest(more, overlapping, cli):
    within = cli("compare", "genre=book", "year=1800", *more)
    assert within.out == cli("compare", "year=1900", "year=1800", *more).out != ""
    assert "lies within the first" in within.err
    refused = cli("compare", "genre=book", "year<1850", *more)
    assert (refused.status, "share 24 words in 1 document," in refused.err) == (1, True)


def test_a_copy_in_another_corpus_or_store_is_the_same_document(overlapping, add, cli):
    binolex.ingest(overlapping, "a.vrt", corpus="copy")
    assert "needs them apart" in cli("compare", "main", "copy").err
    binolex.export(overlapping.select("main").where("year=1800"), "part.db")
    with binolex.open_store("part.db") as part:
        same_order = binolex.compare(part, overlapping.select("main")).agreement[1]
    assert (same_order.pairs, same_order.of) == (0, 1)


def test_another_language_gets_no_english_figures(add, store, cli):
    pairs = ["Männer und Frauen", "Haus und Hof", "Tee oder Kaffee"]
    add(
        "a.tagged",
        "".join("{}/NN {}/KON {}/NN\n".format(*own.split()) for own in pairs),
        language="de",
    )
    (norms,) = binolex.norms(store, [("Männer", "Frauen")])
    assert (norms.syllables_b, norms.length, norms.lapse, norms.final_stress, norms.frequency) == (
        None,
        None,
        None,
        None,
        0,
    )
    assert {row.syllables_a for row in binolex.binomials(store)} == {None}
    effects = {
        own.constraint: own for own in binolex.irreversibility(store, min_count=1).constraints
    }
    assert (effects["length"].percent_p, "this language" in effects["length"].note) == (None, True)
    assert "Tee oder Kaffee" in cli("binomials", "--conjunction", "oder").out
    assert "must be one of" in cli("binomials", "--conjunction", "ou").err


@pytest.mark.parametrize(
    ("author", "profile"),
    [
        ("<author>Eliot</author>", '<e:authorGender xmlns:e="e" key="F"/>'),
        ('<author sex="2">Eliot</author>', ""),
        ('<author><persName gender="F">Eliot</persName></author>', ""),
        ("<author>Eliot<sex>F</sex></author>", '<person sex="M"/>'),
    ],
)
def test_a_tei_author_keeps_their_gender(author, profile, add, store):
    header = f"<titleStmt>{author}</titleStmt><profileDesc>{profile}</profileDesc>"
    add("a.xml", f"<TEI><teiHeader>{header}</teiHeader><text><p>It was warm.</p></text></TEI>")
    (line,) = binolex.concord(store, "warm")
    assert (line.metadata["author"], line.metadata["gender"]) == ("Eliot", "F")
