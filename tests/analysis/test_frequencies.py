"""Two genres of 8 and 12 words, counted on paper."""

import math
from pathlib import Path

import numpy as np
import pytest

import binolex
from binolex.counts.clustered import rate_interval
from tests.helpers import varied

TEXTS = {
    ("law", 1900): "The/DT old/JJ cats/NNS sat/VBD ./.\nOld/JJ cats/NNS ,/, old/JJ dogs/NNS\n",
    ("talk", 1950): "the/DT old/JJ cat/NN took/VBD the/DT big/JJ red/JJ fish/NN\n",
    ("talk", 1955): "dogs/NNS take/VBP the/DT fish/NN !/.\n",
}


@pytest.fixture
def corpus(add, store):
    for (genre, year), text in TEXTS.items():
        add(f"{year}.tagged", text, fields={"genre": genre, "year": str(year)})
    return store


def counts(rows):
    return [(row.match, row.count) for row in rows]


def test_wordings_by_form_lemma_and_tag(corpus):
    first, *others = binolex.freq(corpus, "_ADJ _NOUN")
    assert (first.match, first.count, first.per_million, first.documents) == ("old cats", 2, 1e5, 1)
    assert first.dispersion == pytest.approx(8 / 20)  # all in a document with that share
    assert counts(others) == [("old cat", 1), ("old dogs", 1), ("red fish", 1)]
    assert counts(binolex.freq(corpus, "_ADJ _NOUN", unit="lemma", limit=1)) == [("old cat", 3)]
    assert counts(binolex.freq(corpus, "the *", unit="pos")) == [("DET ADJ", 3), ("DET NOUN", 1)]


@pytest.mark.parametrize(
    ("slot", "expected"),
    [
        (1, [("take", 1), ("took", 1)]),
        (3, [("", 1), ("big red", 1)]),
        (4, [("fish", 2)]),
        (-1, [("fish", 2)]),
    ],
)
def test_a_slot_is_a_place_of_the_pattern(slot, expected, corpus):
    assert counts(binolex.freq(corpus, "{take} _DET? _ADJ* _NOUN", slot=slot)) == expected


def test_cql_marks_a_slot_with_its_target(corpus):
    assert counts(binolex.freq(corpus, '"big" @[] []')) == [("red", 1)]


def test_the_word_list_and_the_runs_have_no_punctuation(corpus):
    words = binolex.freq(corpus)
    assert counts(words[:2]) == [("old", 4), ("the", 4)]
    assert sum(row.count for row in words) == binolex.total(corpus).count == 20
    assert [(r.match, r.documents) for r in binolex.freq(corpus.where("genre=talk"), limit=1)] == [
        ("the", 2)
    ]
    runs = binolex.freq(corpus, length=2)
    assert counts(runs[:2]) == [("old cats", 2), ("the old", 2)]
    assert sum(row.count for row in runs) == 3 + 1 + 1 + 7 + 3


def test_a_list_is_the_same_in_several_passes(corpus, monkeypatch):
    whole = binolex.freq(corpus, length=2)
    monkeypatch.setattr("binolex.counts.wordings._MATCHES_HELD", 3)
    assert binolex.freq(corpus, length=2) == whole
    monkeypatch.setattr("binolex.counts.wordings._WORDS_AT_ONCE", 6)
    assert binolex.freq(corpus, length=2, limit=5) == whole[:5]
    assert binolex.freq(corpus, length=2, min_count=2) == whole[:2]


def test_rates_by_a_key_and_over_time(corpus):
    law, talk = binolex.rates(corpus, "_ADJ", "genre")
    assert (law.group, law.count, law.per_million, law.low) == ("law", 3, 375_000, None)
    assert (talk.count, talk.per_million, talk.documents, talk.words) == (3, 250_000, 1, 12)
    periods = binolex.rate_trend(corpus, "{dog}", step=50)
    assert [(p.group, p.count, p.words) for p in periods] == [(1900, 1, 8), (1950, 1, 12)]


def test_the_interval_of_a_rate():
    """The residuals are 20, 0 and -20, so the variance is 3 / 2 * 800. t is 2.92."""
    factor = math.exp(2.919986 * math.sqrt(1200) / 60)
    assert rate_interval(np.array([40, 20, 0]), np.ones(3)) == pytest.approx(
        (20 / factor, 20 * factor)
    )


def test_keywords_have_the_figures_of_key_pairs(corpus):
    law, talk = corpus.where("genre=law"), corpus.where("genre=talk")
    rows = {row.match: row for row in binolex.keywords(law, talk)}
    old = rows["old"]  # 3 and 1, where 1.6 and 2.4 are expected
    assert old.log_likelihood == pytest.approx(2 * (3 * math.log(3 / 1.6) + math.log(1 / 2.4)))
    assert (old.typical_of, old.log_ratio) == ("first", pytest.approx(math.log2(4.5)))
    assert (rows["fish"].first_documents, rows["fish"].second_documents) == (0, 2)
    assert [r.match for r in binolex.keywords(law, talk, side="second", min_documents=2)] == [
        "fish",
        "the",
    ]
    (cat, *_) = binolex.keywords(law, talk, "old _NOUN", unit="lemma", slot=2, min_count=3)
    assert (cat.match, cat.first_count, cat.second_count) == ("cat", 2, 1)


def test_text_with_only_counts_has_its_words_and_refuses_the_rest(corpus):
    binolex.export(corpus, "counts.db", counts_only=True, keep=["words", "files"])
    with binolex.open_store("counts.db") as counted:
        assert [(r.match, r.count, r.documents) for r in binolex.freq(counted, "c*s")] == [
            ("cats", 2, None)
        ]
        assert binolex.total(counted, "old").count == 4
        with pytest.raises(binolex.RequestError, match="only counts"):
            binolex.total(counted, "old cats")


def test_text_that_kept_only_some_sentences_gives_no_biased_count(add, store):
    add("a.txt", "We had salt and pepper. We had salt.", only_binomials=True)
    assert binolex.total(store, "salt").count == 2
    with pytest.raises(binolex.RequestError, match="bias"):
        binolex.total(store, "had salt")


def test_a_concordance_knows_its_total_and_its_neighbours(corpus, cli):
    lines = binolex.concord(corpus, "_NOUN", limit=2, context=1)
    first, second = lines
    assert (lines.total, first.before, first.after) == (7, "", "Old cats , old dogs")
    assert (second.before, second.after) == ("The old cats sat .", "")
    assert "7 hits in all" in cli("concord", "_NOUN", "--sample", "1").err
    assert "The old cats «sat» . Old cats" in cli("concord", "sat", "--context", "1").out


def test_collocates_of_a_pattern_by_lemma_and_by_tag(corpus):
    rows = binolex.collocates(corpus, "_ADJ+ _NOUN", left=2, right=0, pos="verb", unit="lemma")
    assert [(row.word, row.count, row.frequency) for row in rows] == [("take", 1, 2)]


@pytest.fixture
def frames(add, store):
    pairs = "between/IN good/NN and/CC evil/NN\n" * 2 + "either/CC tea/NN or/CC milk/NN\n"
    add("a.tagged", pairs + "between/IN him/PRP and/CC the/DT wall/NN\n")
    add("b.tagged", varied("evil and good", "salt and pepper") + varied("big and old", tag="JJ"))
    return store


def test_a_line_that_holds_a_pair_is_counted_and_can_be_rejected(frames, cli, write):
    lines = list(binolex.concord(frames, "between * and *"))
    assert [line.counted for line in lines] == [True, True, False]
    assert [line.first_word for line in binolex.concord(frames, '"either" [] "or" []')] == ["tea"]
    binolex.judge_tokens(frames, "rejected", [lines[0].id])
    row = f"{lines[1].sentence_id},0,{lines[1].match},reject"
    binolex.judge_sheet(frames, write("a.csv", f"sentence_id,char_start,match,judgement\n{row}\n"))
    assert not any(line.counted for line in binolex.concord(frames, "between * and *"))


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("between * and *", [("good and evil", 2, 3)]),
        ('"either" [] "or" []', [("tea or milk", 1, 1)]),
        ("_ADJ and _ADJ", [("big and old", 1, 1)]),
        ("{evil}|salt and *", [("good and evil", 1, 3), ("salt and pepper", 1, 1)]),
        ("_NUM the * and pepper", [("salt and pepper", 1, 1)]),
    ],
)
def test_the_pairs_of_a_pattern(pattern, expected, frames):
    assert [
        (r.binomial, r.matches, r.count) for r in binolex.binomials(frames, pattern)
    ] == expected


def test_the_total_of_counted_uses(frames):
    assert binolex.concord(frames, "* and *", limit=1).total == 5
    assert binolex.concord(frames, "good", "evil").total == 3


@pytest.mark.parametrize(
    "command",
    [
        "freq",
        "freq _ADJ --total",
        "freq _ADJ --by genre",
        "trend _ADJ",
        "compare genre=law genre=talk --keyness --words",
    ],
)
def test_each_has_a_figure(command, corpus, cli):
    assert cli(*command.split(), "--plot", "a.svg").status == 0
    assert "<svg" in Path("a.svg").read_text()
