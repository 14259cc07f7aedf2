"""Tagged sentences, so that no relation hangs on the tagger."""

import math
from pathlib import Path

import pytest

import binolex
from tests.helpers import varied

TEXT = """She/PRP baked/VBD the/DT fresh/JJ white/JJ bread/NN ./.
We/PRP eat/VBP fresh/JJ bread/NN with/IN a/DT bread/NN knife/NN ./.
They/PRP ate/VBD up/RP a/DT loaf/NN of/IN bread/NN ./.
The/DT bread/NN will/MD slowly/RB rise/VB ./.
Bread/NN rises/VBZ ./.
The/DT bread/NN was/VBD stale/JJ ./.
The/DT baked/VBN bread/NN was/VBD eaten/VBN ./.
fresh/JJ ./.
bread/NN ./.
big/JJ toe/NN ,/, big/JJ house/NN ,/, big/JJ toe/NN ./.
large/JJ sum/NN ,/, large/JJ house/NN ./.
"""


@pytest.fixture
def corpus(add, store):
    add("a.tagged", TEXT + varied(*["bread and butter"] * 3, "butter and bread", "rice or bread"))
    return store


def found(store, word, **options):
    rows = binolex.sketch(store, word, min_count=1, **options)
    return {(row.relation, row.word): row.count for row in rows}


def test_the_relations_of_a_noun(corpus):
    assert found(corpus, "bread") == {
        ("modifier", "fresh"): 2,
        ("modifier", "white"): 1,
        ("modifies", "knife"): 1,
        ("object_of", "bake"): 1,
        ("object_of", "eat"): 1,
        ("subject_of", "rise"): 2,
        ("predicate", "stale"): 1,
        ("preposition", "with"): 1,
        ("after_of", "loaf"): 1,
        ("and_or", "butter"): 4,
        ("and_or", "rice"): 1,
    }


def test_a_word_may_be_typed_as_in_a_pattern(corpus):
    assert found(corpus, "{eat}") == found(corpus, "ate_VERB") == found(corpus, "eat") != {}


def test_text_with_no_grammar_and_no_pairs_says_why(add, store):
    add("a.txt", "Die Männer und Frauen gehen.", language="de")
    with pytest.raises(binolex.RequestError, match="searched"):
        binolex.sketch(store, "Frauen")


def test_the_relations_of_a_verb_in_any_of_its_forms(corpus):
    assert found(corpus, "ate") == {
        ("object", "bread"): 1,
        ("object", "loaf"): 1,
        ("particle", "up"): 1,
    }
    assert found(corpus, "rise") == {("subject", "bread"): 2, ("adverb", "slowly"): 1}


def test_a_row_has_its_score_its_wording_and_its_order(corpus):
    rows = {row.word: row for row in binolex.sketch(corpus, "bread", min_count=1)}
    fresh, butter = rows["fresh"], rows["butter"]
    assert fresh.log_dice == pytest.approx(14 + math.log2(2 * 2 / (14 + 3)))
    assert (fresh.wording, fresh.share) == ("fresh bread", None)
    (listed,) = binolex.binomials(corpus, "butter")
    assert (butter.wording, butter.share) == ("bread and butter", listed.p_ab)
    assert rows["rice"].wording == "rice or bread"


def test_every_row_has_as_many_lines(corpus):
    for (relation, word), count in found(corpus, "bread").items():
        lines = binolex.concord(corpus, "bread", word, relation=relation)
        assert lines.total == len(list(lines)) == count
    (line,) = binolex.concord(corpus, "bake", relation="object")
    assert line.match == "baked the fresh white bread"


def test_the_limit_is_for_each_relation(corpus):
    rows = binolex.sketch(corpus, "bread", min_count=1, limit=1)
    assert [row.word for row in rows if row.relation in ("modifier", "and_or")] == [
        "fresh",
        "butter",
    ]


def test_what_chance_explains_is_left_out_of_a_common_word(add, store):
    add("a.tagged", "tea/NN for/IN two/CD ./.\n" * 3 + "tea/NN is/VBZ for/IN us/PRP ./.\n" * 600)
    assert binolex.sketch(store, "tea") == []
    assert found(store, "tea") == {("preposition", "for"): 3}


def test_two_words_side_by_side(corpus, cli):
    rows = binolex.sketch(corpus, "big", "large", min_count=1)
    assert [(row.word, row.count, row.other_count, row.goes_with) for row in rows] == [
        ("toe", 2, 0, "big"),
        ("house", 1, 1, "both"),
        ("sum", 0, 1, "large"),
    ]
    assert (rows[2].wording, rows[2].log_dice) == ("large sum", None)
    assert "large sum" in cli("sketch", "big", "large", "--plot", "a.svg").out
    assert Path("a.svg").exists()


def test_a_table_has_its_relations_side_by_side(corpus, cli):
    assert cli("sketch", "bread").out.splitlines()[2].split()[::3][:2] == ["modifier", "modifies"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("sketch bred", "Did you mean 'bread'"),
        ("sketch bread --pos verb", "only NOUN"),
        ("sketch eat ate", "two different words"),
        ("concord bread --relation modifer", "Did you mean 'modifier'"),
    ],
)
def test_a_bad_question(arguments, message, corpus, cli):
    assert message in cli(*arguments.split()).err


def test_another_language_has_only_its_own_grammar(add, store, write):
    add(
        "a.tagged",
        "das/ART Haus/NN alt/ADJA und/KON Hof/NN\nHaus/NN und/KON Hof/NN\n",
        language="de",
    )
    assert found(store, "Haus") == {("and_or", "Hof"): 1}
    grammar = write("de.toml", "[relations.after]\npatterns = ['1:[] 2:[pos=\"ADJ\"]']\n")
    assert ("after", "alt") in found(store, "Haus", grammar=grammar)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[relations.a\n", "TOML"),
        ("", "no relation"),
        ("[relations.a]\npattern = []", "a list `patterns`"),
        ("[relations.a]\npatterns = ['1:[] []']", "2: before another"),
        ("[relations.a]\npatterns = ['1:[] []* 2:[]']", "40 tokens at most"),
        ("[relations.a]\npatterns = ['1:[ADJ] 2:[]']", "in the relation a"),
    ],
)
def test_a_grammar_that_cannot_be_read(text, message, corpus, write):
    with pytest.raises(binolex.InputError, match=message):
        binolex.sketch(corpus, "bread", grammar=write("a.toml", text))


def test_good_examples_are_whole_short_and_plain(add, store):
    worse = [
        "The bread was fresh and the children ate it all.",
        "Mr. Quilp of Tower Hill gave Nell the bread on Tuesday.",
        "Bread.",
        "The bread, which had stood since the morning on the table by the door of the room where "
        "the family met every day to talk of what had to be done, and of who was to do it, and of "
        "what it might cost them, was now too hard for any of them to eat, and so it stayed.",
        "and 3 oz. bread (see p. 12)",
    ]
    add("a.txt", "\n\n".join([*worse[::-1], worse[0]]))
    lines = [
        own.left + own.match + own.right for own in binolex.concord(store, "bread", sort="good")
    ]
    assert (lines[0], lines[-2:]) == (worse[0], [worse[-1], worse[0]])
