import json

import pytest

import binolex
from tests.helpers import varied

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
        ('" OR NEAR', []),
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


@pytest.fixture
def spices(add, store):
    add(
        "a.tagged",
        varied("salt and pepper", "onions and peppers", "pepper and salt"),
        fields={"year": "1950"},
    )
    text = "Zoe/NNP came/VBD and/CC pepper/NN fell/VBD\n"
    text += "an/DT Éclair/NN ,/, oil/NN and/CC pepper/NN !/.\n"
    add("b.tagged", text, fields={"year": "900"})
    return store


@pytest.mark.parametrize(
    "pattern", [["* and pepper"], ["pepp* and *"], ["* and *"], ["*", "salt"], ["pepper", "onion"]]
)
def test_a_pattern_gives_the_lines_of_the_pairs_that_it_lists(pattern, spices):
    lines = list(binolex.concord(spices, *pattern))
    listed = {frozenset((row.a, row.b)) for row in binolex.binomials(spices, pattern)}
    assert {frozenset((line.first_word, line.second_word)) for line in lines} == listed != set()
    assert all(line.counted for line in lines)


def test_a_pattern_goes_by_lemma_and_in_its_order(spices):
    assert matches(spices, "* and pepper") == [
        "salt and pepper",
        "onions and peppers",
        "oil and pepper",
    ]


def test_a_literal_search_marks_the_lines_that_are_counted(spices, cli):
    lines = binolex.concord(spices, "* and pepper", literal=True)
    assert [(line.match[:4], line.counted) for line in lines] == [
        ("salt", True),
        ("came", False),
        ("oil ", True),
    ]
    table = cli("concord", "* and pepper", "--literal")
    assert [" + " in line for line in table.out.splitlines()] == [True, False, True]
    assert "2 of these" in table.err


@pytest.mark.parametrize(
    ("sort", "expected"),
    [
        ("left", ["came", "oil", "salt", "pepper"]),
        ("L2", ["pepper", "came", "oil", "salt"]),
        ("right", ["salt", "oil", "pepper", "came"]),
        ("year,1R", ["oil", "came", "salt", "pepper"]),
    ],
)
def test_lines_are_sorted_by_words_and_by_metadata(sort, expected, spices):
    def name(line):
        return line.left.split()[-2] if line.left.endswith("and ") else line.match

    assert list(map(name, binolex.concord(spices, "pepper", sort=sort))) == expected


def test_too_many_lines_to_sort_are_refused(spices, monkeypatch):
    monkeypatch.setattr("binolex.analysis.concordance.concord.MOST_SORTED", 3)
    assert len(matches(spices, "pepper", sort="left", sample=3)) == 3
    with pytest.raises(binolex.RequestError, match="At most 3 lines"):
        binolex.concord(spices, "pepper", sort="left")


@pytest.mark.parametrize("filler", [0, 6000])
def test_a_sample_of_many_is_even_over_tokens_and_keeps_to_the_selection(
    filler, add, store, monkeypatch
):
    """The second half has three tokens in each sentence. With filler, the index finds them."""
    monkeypatch.setattr("binolex.analysis.concordance.literal._LEAST_POOL", 20)
    monkeypatch.setattr("binolex.store.file.blocks.BLOCK_TOKENS", 8)
    add("a.tagged", "cup/NN\n" * 50 + "tea/NN\n" * filler, fields={"genre": "other"})
    add("b.tagged", "cup/NN\n" * 300 + "cup/NN cup/NN cup/NN\n" * 300, fields={"genre": "own"})
    own = store.where("genre=own")
    lines = [
        line for seed in range(300) for line in binolex.concord(own, "cup", sample=1, seed=seed)
    ]
    assert {line.source for line in lines} == {"b.tagged"}
    assert 0.68 < sum(bool(line.left or line.right) for line in lines) / 300 < 0.82


def test_a_pattern_with_no_count_is_matched_word_for_word(spices):
    assert [(line.match, line.counted) for line in binolex.concord(spices, "came and *")] == [
        ("came and pepper", False)
    ]


def test_a_pattern_of_a_list_finds_its_rarer_orders_too(add, store):
    usual, rare = ("{}/NN ,/, {}/NN and/CC jam/NN\n".format(*own) for own in ("xy", "yx"))
    add("a.tagged", usual * 2 + rare)
    assert len(matches(store, "*, * and jam")) == len(matches(store, "*, * and *")) == 3
