"""The tagger for English."""

import numpy as np

from binolex.text import tagger
from binolex.text.tagsets import UNIVERSAL
from binolex.text.tokens import tokenise

SENTENCES = ["They book a light meal.", "She lit the light in her book.", "We don't know Zorbania."]


def tags(sentences):
    return [UNIVERSAL[number] for number in tagger.tag(tokenise(sentences))]


def test_a_words_tag_depends_on_its_context():
    assert tags(["We will book a quiet room."]) == "PRON AUX VERB DET ADJ NOUN PUNCT".split()  # noqa: SIM905
    assert tags(["The light fell on her book."]) == "DET NOUN VERB ADP PRON NOUN PUNCT".split()  # noqa: SIM905


def test_a_new_word_is_tagged_by_its_spelling():
    found = tags(["She glorked the blickets frumiously in Zorbania."])
    assert [found[n] for n in (1, 3, 4, 6)] == ["VERB", "NOUN", "ADV", "PROPN"]


def test_no_tag_depends_on_another_sentence_or_on_the_size_of_a_step(monkeypatch):
    alone = [tag for sentence in SENTENCES for tag in tags([sentence])]
    monkeypatch.setattr(tagger, "_TOKENS_AT_ONCE", 3)
    assert tags(SENTENCES) == alone


def test_a_words_chances_out_of_context_sum_to_one():
    chances = np.array([tagger.tag_chances(["table", "slowly"], pos) for pos in UNIVERSAL])
    assert np.allclose(chances.sum(axis=0), 1)
    assert [UNIVERSAL[n] for n in chances.argmax(axis=0)] == ["NOUN", "ADV"]
