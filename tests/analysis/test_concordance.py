import json

import pytest

import binolex

TEXTS = [
    "She washed the cups and plates. He broke a cup, the best cup.",
    "They put a plate and cup on the table. A cup of tea stood there.",
]


@pytest.fixture
def corpus(add, store):
    records = ({"id": f"d{n}", "year": 1900 + n, "text": text} for n, text in enumerate(TEXTS))
    add("a.jsonl", "\n".join(map(json.dumps, records)))
    return store


def matches(store, *arguments, **options):
    return [line.match for line in binolex.concord(store, *arguments, **options)]


def test_a_pair_gives_the_tokens_behind_its_counts(corpus):
    one, two = binolex.concord(corpus, "plate", "cup")
    assert (one.left, one.match, one.right) == ("She washed the ", "cups and plates", ".")
    assert (two.document, two.metadata, two.first_word) == ("d1", {"year": 1901}, "plate")
    assert one.score > 0.5
    assert matches(corpus, "cup and plate") == ["cups and plates"]


def test_a_word_gives_a_line_for_each_token(corpus):
    lines = list(binolex.concord(corpus, "CUP"))
    assert [line.char_start for line in lines] == [11, 25, 21, 2]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("a * of tea", ["A cup of tea"]),
        ("* and plate?", ["cups and plates"]),
        ("cup, the", ["cup, the"]),
        ("plates. He", []),
        ('" OR NEAR(', []),
    ],
)
def test_phrases(query, expected, corpus):
    assert matches(corpus, query) == expected


def test_a_phrase_that_is_a_binomial_has_its_score(corpus):
    (line,) = binolex.concord(corpus, "* and cup")
    assert (line.method, line.pos) == ("detector", "NOUN")


def test_a_sample_is_seeded_and_in_corpus_order(corpus):
    def places(seed):
        lines = binolex.concord(corpus, "cup", sample=2, seed=seed)
        return tuple((line.sentence_id, line.char_start) for line in lines)

    samples = {places(seed) for seed in range(40)}
    assert places(1) == places(1)
    assert len(samples) == 6  # four lines, choose two
    assert all(list(sample) == sorted(sample) for sample in samples)
