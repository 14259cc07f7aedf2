import pytest

from binolex.text.lemmas import lemmatise
from tests.helpers import conllu, counts, tagged


def tokens(store):
    sql = "SELECT first_form, second_form, kind, in_list, method FROM all_binomial_tokens"
    return list(store.rows(sql))


@pytest.mark.parametrize(
    ("cc_head", "last_head"), [(5, 1), (1, 1), (3, 3)], ids=["UD 2", "UD 1", "spaCy"]
)
def test_the_end_of_a_list_counts_in_each_style_of_tree(cc_head, last_head, add, store):
    tree = conllu(
        "cups cup NOUN 0 root",
        ", , PUNCT 3 punct",
        "jugs jug NOUN 1 conj",
        f"and and CCONJ {cc_head} cc",
        f"pots pot NOUN {last_head} conj",
    )
    add("a.conllu", tree)
    assert tokens(store) == [("jugs", "pots", "word", 1, "tree")]


def test_neighbours_that_are_not_the_conjuncts_do_not_count(add, store):
    tree = conllu(
        "dictionary _ NOUN 0 root",
        "and _ CCONJ 4 cc",
        "phrase _ NOUN 4 compound",
        "book _ NOUN 1 conj",
    )
    add("a.conllu", tree)
    assert tokens(store) == []


@pytest.mark.parametrize(
    ("first", "joiner", "second"),
    [
        ("fast _ ADV", "and", "free _ ADJ"),
        ("cups _ NOUN", "&", "jugs _ NOUN"),
        ("3 _ NUM", "and", "4 _ NUM"),
    ],
)
def test_mixed_parts_of_speech_ampersands_and_digits_do_not_count(
    first, joiner, second, add, store
):
    add("a.conllu", conllu(f"{first} 0 root", f"{joiner} _ CCONJ 3 cc", f"{second} 1 conj"))
    assert tokens(store) == []


def test_names_and_hyphenated_words_are_kept_but_not_counted(add, store):
    names = conllu("Ann _ PROPN 0 root", "and _ CCONJ 3 cc", "Bo _ PROPN 1 conj")
    hyphenated = conllu(
        "well _ ADV 3 advmod SpaceAfter=No",
        "- _ PUNCT 1 punct SpaceAfter=No",
        "known _ ADJ 0 root",
        "and _ CCONJ 5 cc",
        "rich _ ADJ 3 conj",
    )
    add("a.conllu", names + hyphenated)
    assert {row[:3] for row in tokens(store)} == {
        ("ann", "bo", "name"),
        ("well-known", "rich", "hyphenated"),
    }
    assert store.value("SELECT count(*) FROM binomial_tokens") == 0


def test_an_echo_is_a_token_but_in_no_count(add, store):
    add("a.tagged", tagged("more and more", tag="RBR"))
    assert store.value("SELECT count(*) FROM binomial_tokens") == 1
    assert counts(store) == {}
    assert store.value("SELECT count(*) FROM positional_counts") == 0


def test_two_forms_of_one_lemma_count_under_their_forms(add, store):
    add("a.conllu", conllu("better good ADJ 0 root", "and _ CCONJ 3 cc", "best good ADJ 1 conj"))
    assert counts(store) == {"better and best": 1}


def test_or_is_kept_apart_from_and(add, store):
    add("a.tagged", tagged("tea or coffee", "coffee and tea"))
    assert counts(store, "or") == {"tea or coffee": 1}
    assert list(store.rows("SELECT a, b, count_ab, count_ba FROM binomial_orders")) == [
        ("coffee", "tea", 1, 0)
    ]


@pytest.mark.parametrize(
    "line",
    [
        "a/DT dictionary/NN and/CC phrase/NN book/NN",
        "I/PRP saw/VBD it/PRP and/CC he/PRP ran/VBD",
        "he/PRP saw/VBD it/PRP coming/VBG and/CC ran/VBD",
        "a/DT hundred/CD and/CC ten/CD men/NNS",
    ],
)
def test_tags_rule_out_words_that_are_only_neighbours(line, add, store):
    add("a.tagged", line)
    assert tokens(store) == []


@pytest.mark.parametrize(
    ("word", "pos", "lemma"),
    [
        ("interesting", "ADJ", "interesting"),
        ("interested", "VERB", "interest"),
        ("leaves", "NOUN", "leaf"),
        ("leaves", "VERB", "leave"),
        ("left", "ADV", "left"),
        ("women", "NOUN", "woman"),
        ("building", "NOUN", "building"),
        ("older", "ADJ", "old"),
        ("him", "PRON", "him"),
        ("toes", "NOUN", "toe"),
        ("singing", "VERB", "sing"),
        ("noted", "VERB", "note"),
        ("sitting", "VERB", "sit"),
        ("skies", "NOUN", "sky"),
        ("politics", "NOUN", "politics"),
    ],
)
def test_a_lemma_follows_the_part_of_speech(word, pos, lemma):
    assert lemmatise(word, pos, "en") == lemma


def test_spacy_finds_binomials_where_it_is_installed(add, store):
    pytest.importorskip("en_core_web_sm")
    add("a.txt", "She washed the _cups_ and plates.", parser="spacy")
    assert tokens(store) == [("cups", "plates", "word", 0, "spacy")]
