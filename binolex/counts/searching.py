"""The search behind a count of tokens, in text that allows such a count to be true."""

from binolex.counts.selecting import has_sentences
from binolex.errors import RequestError
from binolex.index.patterns import search_for
from binolex.index.search import Search
from binolex.index.text import StoredText
from binolex.index.tree import ANY_WORD, Pattern, values_in
from binolex.records import Coverage, Strategy
from binolex.store.select.selection import Selection
from binolex.store.select.subcorpus import Subcorpus, subcorpus_of, text_subcorpus


def whole_text_subcorpus(selection: Selection) -> Subcorpus:
    subcorpus = text_subcorpus(selection)
    if not subcorpus.all_hold(Coverage.OTHER_SENTENCES):
        raise RequestError(
            "Some of this text has kept only its sentences with binomials, which would bias "
            "every figure. Ingest all of its sentences, or select other text.",
            see="ingest()",
        )
    return subcorpus


def counting_search(
    selection: Selection,
    typed: str | None,
    strategy: Strategy = "standard",
    by_lemma: bool = False,
    length: int | None = None,
    needs_text: bool = False,
) -> Search:
    """With no pattern, for so many words in a row. Single words can be counted without the text."""
    if typed is not None and length is not None:
        raise RequestError(
            "A length is for runs of any words. Give it, or a pattern.", see="length"
        )
    has_text = has_sentences(selection)
    subcorpus = text_subcorpus(selection) if has_text else subcorpus_of(selection)
    text = StoredText(subcorpus)
    if typed is None:
        search = Search(text, Pattern((ANY_WORD,) * (length or 1)), strategy)
    else:
        search = search_for(text, typed, strategy, by_lemma)
    test = search.pattern.only_test
    is_of_words = test and all(value.attribute == "word" for value in values_in(test))
    if needs_text or not (is_of_words or (test and has_text)):
        whole_text_subcorpus(selection)
    elif not (search.is_possible or subcorpus.all_hold(Coverage.RARE_WORDS)):
        raise RequestError(
            f"This text has kept no count of its rarer words, and none of {typed!r}."
        )
    return search
