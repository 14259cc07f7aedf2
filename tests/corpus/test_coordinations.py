"""Phrase pairs, lists and adjectives: from trees, from tags and from raw text."""

import json

import pytest

import binolex
from binolex.text.items import item_lemmas, set_key
from tests.helpers import conllu, counts


def found(store):
    rows = store.rows(
        "SELECT items, conjunction FROM coordinations ORDER BY sentence_id, char_start"
    )
    return [(*json.loads(items), conjunction) for items, conjunction in rows]


TREES = {
    "a compound": (
        ["ice _ NOUN 2 compound", "cream _ NOUN 0 root", "and _ CCONJ 4 cc", "cake _ NOUN 2 conj"],
        [("ice cream", "cake", "and")],
    ),
    "a name that hangs from its first word": (
        ["Rome _ PROPN 0 root", "and _ CCONJ 3 cc", "New _ PROPN 1 conj", "York _ PROPN 3 flat"],
        [("rome", "new york", "and")],
    ),
    "a repeated preposition and article": (
        [
            *("in _ ADP 3 case", "the _ DET 3 det", "air _ NOUN 0 root", "or _ CCONJ 7 cc"),
            *("in _ ADP 7 case", "the _ DET 7 det", "sea _ NOUN 3 conj"),
        ],
        [("air", "sea", "or")],
    ),
    "another preposition": (
        [
            *("in _ ADP 2 case", "air _ NOUN 0 root", "and _ CCONJ 5 cc"),
            *("on _ ADP 5 case", "land _ NOUN 2 conj"),
        ],
        [],
    ),
    "a first conjunct that is too far": (
        [
            *("cup _ NOUN 0 root", "of _ ADP 3 case", "tea _ NOUN 1 nmod"),
            *("and _ CCONJ 6 cc", "a _ DET 6 det", "bun _ NOUN 1 conj"),
        ],
        [],
    ),
    "a list in spaCy's chain, with a last comma": (
        [
            *("a _ NOUN 0 root", ", _ PUNCT 1 punct", "b _ NOUN 1 conj", ", _ PUNCT 3 punct"),
            *("c _ NOUN 3 conj", ", _ PUNCT 5 punct", "and _ CCONJ 5 cc", "d _ NOUN 5 conj"),
        ],
        [("a", "b", "c", "d", "and")],
    ),
    "a repeated conjunction": (
        [
            *("lions _ NOUN 0 root", "and _ CCONJ 3 cc", "tigers _ NOUN 1 conj"),
            *("and _ CCONJ 5 cc", "bears _ NOUN 1 conj"),
        ],
        [("lions", "tigers", "bears", "and")],
    ),
    "a hyphen that the treebank splits": (
        [
            *("ice _ NOUN 3 compound SpaceAfter=No", "- _ PUNCT 1 punct SpaceAfter=No"),
            *("cream _ NOUN 4 compound", "van _ NOUN 0 root", "and _ CCONJ 6 cc"),
            "bus _ NOUN 4 conj",
        ],
        [("ice-cream van", "bus", "and")],
    ),
    "and/or in three tokens": (
        [
            *("tea _ NOUN 0 root", "and _ CCONJ 5 cc SpaceAfter=No", "/ _ SYM 4 cc SpaceAfter=No"),
            *("or _ CCONJ 2 conj", "milk _ NOUN 1 conj"),
        ],
        [("tea", "milk", "and/or")],
    ),
    "an ampersand between names": (
        ["Marks _ PROPN 0 root", "& _ CCONJ 3 cc", "Spencer _ PROPN 1 conj"],
        [("marks", "spencer", "&")],
    ),
    "titles": (
        ["Mr. _ PROPN 4 compound", "and _ CCONJ 3 cc", "Mrs. _ PROPN 1 conj", "Lee _ PROPN 0 root"],
        [("mr", "mrs", "and")],
    ),
}


@pytest.mark.parametrize(("rows", "expected"), TREES.values(), ids=TREES)
def test_the_rule_for_trees(rows, expected, add, store):
    add("a.conllu", conllu(*rows))
    assert found(store) == expected


def test_french_articles_belong_to_the_frame(add, store):
    tree = conllu(
        *("les le DET 2 det", "hommes homme NOUN 0 root", "et et CCONJ 5 cc"),
        *("les le DET 5 det", "femmes femme NOUN 2 conj"),
    )
    add("a.conllu", tree, language="fr")
    answer = binolex.order(store, "femmes", "hommes")
    assert (answer.ordered, answer.count_ba) == ("hommes et femmes", 1)
    assert binolex.order(store, "la femme", "l'homme").count_ba == 1
    assert (binolex.binomials(store), counts(store, "et")) == ([], {})
    (row,) = binolex.binomials(store, counted=binolex.Counted(framed=True))
    assert (row.binomial, row.count_ab) == ("hommes et femmes", 1)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("ice/NN cream/NN and/CC hot/JJ tea/NN", [("ice cream", "hot tea", "and")]),
        ("the/DT cat/NN and/CC the/DT dog/NN ran/VBD", [("cat", "dog", "and")]),
        ("she/PRP fed/VBD the/DT cat/NN and/CC the/DT dog/NN ran/VBD", []),
        ("red/JJ ,/, white/JJ and/CC blue/JJ flags/NNS", [("red", "white", "blue", "and")]),
        ("In/IN Rome/NNP ,/, cats/NNS and/CC dogs/NNS fight/VB", [("cats", "dogs", "and")]),
        ("Mr./NNP and/CC Mrs./NNP Lee/NNP", [("mr", "mrs", "and")]),
    ],
)
def test_the_rule_from_tags(line, expected, add, store):
    add("a.tagged", line)
    assert found(store) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We had ice cream and cake.", [("ice cream", "cake", "and")]),
        ("We had _ice cream_ and cake.", [("ice cream", "cake", "and")]),
        ("I give, devise and bequeath my estate.", [("give", "devise", "bequeath", "and")]),
        ("I GIVE, DEVISE AND BEQUEATH MY ESTATE.", [("give", "devise", "bequeath", "and")]),
        ("The flag is red, white, and blue.", [("red", "white", "blue", "and")]),
        ("It has offices in New York and London.", [("new york", "london", "and")]),
        ("It is sold in the U.S. and Canada.", [("u.s.", "canada", "and")]),
        ("He fed the cat and the dog.", [("cat", "dog", "and")]),
        ("He opened the door and the dog was gone.", []),
        ("They fear death or the loss of a friend.", []),
        ("See Wang, Y., & Birch, E. for more.", []),
        ("We met Mr. and Mrs. Smith there.", [("mr", "mrs", "and")]),
        ("We met Mr. Lee and Dr. Jones there.", [("mr. lee", "dr. jones", "and")]),
        ("Bring tea and/or coffee.", [("tea", "coffee", "and/or")]),
        ("She works for Marks & Spencer.", [("marks", "spencer", "&")]),
        ("Bring cups & plates.", []),
    ],
)
def test_the_rule_from_raw_text(text, expected, add, store):
    add("a.txt", text)
    assert found(store) == expected


def test_spans_point_at_the_items(add, store):
    add("a.txt", "Café “Zoë” sells ice cream, hot dogs and cake. It has cups and plates.")
    sql = """SELECT item, substr(text, char_start + 1, char_end - char_start), position
        FROM coordination_items JOIN sentences ON sentences.id = sentence_id
        ORDER BY sentence_id, position"""
    assert [(item == written, place) for item, written, place in store.rows(sql)] == [
        (True, place) for place in (1, 2, 3, 1, 2)
    ]


def test_the_papers_counts_do_not_gain_the_new_kinds(add, store):
    add("a.txt", "Mr. and Mrs. Lee of Marks & Spencer fed the cat and the dog ice cream and cake.")
    assert counts(store) == {"cream and cake": 1}


def test_adjectives_come_from_raw_text(add, store):
    add("a.txt", "He had a big red ball. The ball was big. Red is a nice colour for it.")
    rows = store.rows("SELECT first_word, second_word, count FROM adjective_counts")
    assert list(rows) == [("big", "red", 1)]
    answer = binolex.order(store, "red", "big", counted=binolex.Counted("adjectives"))
    assert (answer.ordered, answer.evidence) == ("big red", "observed")


@pytest.mark.parametrize("kind", ["phrases", "lists", "adjectives"])
def test_each_kind_is_scored_against_the_trees(kind, write):
    trees = conllu(*TREES["a compound"][0]) + conllu(*TREES["a repeated conjunction"][0])
    trees += conllu("a _ DET 4 det", "big _ ADJ 4 amod", "red _ ADJ 4 amod", "ball _ NOUN 0 root")
    trees += conllu("cats _ NOUN 0 root", "and _ CCONJ 3 cc", "dogs _ NOUN 1 conj")
    (score,) = binolex.evaluate_extraction(write("a.conllu", trees), kind=kind)
    assert (score.gold, score.found, score.correct) == (1, 1, 1)


@pytest.mark.parametrize(
    "forms",
    [
        "give gives giving gave given",
        "city cities",
        "box boxes",
        "glass glasses",
        "stop stopped stopping",
        "woman women",
        "use uses used",
        "u.s. us",
    ],
)
def test_inflections_share_a_lemma(forms):
    assert set.intersection(*(set(item_lemmas(form, "en")) for form in forms.split()))


def test_keys_are_part_of_the_format():
    assert set_key(["salt", "pepper"]) == set_key(["pepper", "salt"]) == -3499404661296814126


@pytest.mark.parametrize(
    ("typed", "count"),
    [
        ("cars trucks buses", 1),
        ("car truck bus", 1),
        ("care trucks buses", 0),
        ("beer wine spirits", 1),
        ("beer win spirits", 0),
    ],
)
def test_only_a_lemma_joins_two_spellings_of_a_list(typed, count, add, store):
    add("a.txt", "They sell cars, trucks and buses. They also sell beer, wine and spirits.")
    assert sum(row.count for row in binolex.order_list(store, typed.split(), limit=0)) == count
