import re

import binolex
from tests import grammar
from tests.helpers import conllu, tagged


def shown(store, **kinds):
    return [row.binomial for row in binolex.binomials(store, counted=binolex.Counted(**kinds))]


def german(first, second, tag):
    return conllu(f"{first} _ {tag} 0 root", "und und CCONJ 3 cc", f"{second} _ {tag} 1 conj")


def test_german_nouns_have_capitals_and_verbs_have_none(add, store):
    text = german("Essen", "Getränke", "NOUN") * 2 + german("Essen", "trinken", "VERB")
    add("a.conllu", text, language="de")
    assert shown(store) == ["Essen und Getränke", "essen und trinken"]
    assert [own.word for own in binolex.partners(store, "essen")] == ["Getränke", "trinken"]


def test_english_keeps_only_the_capitals_that_belong_to_the_word(add, store):
    nouns = tagged("Salt and pepper", "TERMS AND CONDITIONS", "DNA and RNA", "china and glass")
    others = tagged("French and German", tag="JJ") + tagged("McKay and Bo", tag="NNP")
    add("a.tagged", nouns + others + "China/NNP grew/VBD\n" * 9)
    assert sorted(shown(store, names=True)) == [
        *("DNA and RNA", "French and German", "McKay and Bo"),
        *("china and glass", "salt and pepper", "terms and conditions"),
    ]


def test_the_starter_has_them_though_its_words_are_in_lower_case():
    with binolex.open_starter() as starter:
        assert binolex.binomials(starter, "DNA and RNA")[0].binomial == "DNA and RNA"
        assert binolex.binomials(starter, ["eve", "adam"])[0].binomial == "Adam and Eve"


def test_classes_and_contexts_have_them_too(add, store):
    text = re.sub("|".join(grammar.FOODS), lambda food: food[0].title(), grammar.as_tokens(600))
    add("a.txt", text, language="de")
    binolex.build_classes(store, word_classes=9)
    answers = [
        binolex.class_tree(store),
        binolex.class_tree(store, "context"),
        binolex.classes_of(store, "bread"),
        binolex.place_context(store, "eat _ and"),
        binolex.associations(store, "and"),
        binolex.associations(store, "eat _ and"),
        binolex.similar_contexts(store, "eat bread _ salt"),
        binolex.modes(store, "and"),
        binolex.fill(store, "eat bread _ salt ."),
        binolex.judge(store, "eat Bread and Salt ."),
    ]
    for answer in answers:
        foods = re.findall("|".join(grammar.FOODS), str(answer), re.IGNORECASE)
        assert {food.istitle() for food in foods} == {True}, answer
