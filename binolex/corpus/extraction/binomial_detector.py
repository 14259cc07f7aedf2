"""Finds the paper's binomials in raw English. docs/detector.md describes it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from binolex.arrays import Floats, sigmoid
from binolex.corpus.extraction.capitals import in_ordinary_capitals
from binolex.corpus.extraction.rules import is_one_numeral, title_pair, word_pair
from binolex.corpus.extraction.windows import REACH, FormFacts, Windows, find_windows, ids_at
from binolex.records import Coordination
from binolex.text.items import TITLES, word_item
from binolex.text.languages import ENGLISH, linking_words
from binolex.text.network import Embedding, WindowNetwork, read_weights
from binolex.text.tagsets import UNIVERSAL
from binolex.text.tokens import Tokens
from binolex.text.vocabulary import form_features

WEIGHTS = "detector.npz"
THRESHOLD = 0.5
_IS_BINOMIAL, _ENDS_LIST, _TAGS = 0, 1, slice(2, None)  # the network's outputs
# Places in the window whose likeness the network is shown: is the word before the conjunction
# more like the one after it, or like a later one?
COMPARED = ((REACH - 1, REACH + 1), (REACH - 1, REACH + 2), (REACH - 2, REACH + 1))


@cache
def _bundled() -> tuple[Embedding, WindowNetwork]:
    weights = read_weights(WEIGHTS)
    return Embedding(weights), WindowNetwork.of(weights, COMPARED)


def _logits(tokens: Tokens, windows: Windows) -> Floats:
    """For each window, those of: a binomial, the end of a list, each part of speech."""
    embedding, network = _bundled()
    if "&" in tokens.forms:  # which the network never saw as a conjunction
        ids, ampersand = windows.ids.copy(), tokens.forms.index("&")
        ids[ids[:, REACH] == ampersand, REACH] = len(tokens.forms)
        tokens, windows = replace(tokens, forms=[*tokens.forms, "and"]), replace(windows, ids=ids)
    tokens, windows = in_ordinary_capitals(tokens, windows)
    return network.logits(embedding.vectors(form_features(tokens.forms)), windows.ids)


def detect_binomials(tokens: Tokens, facts: FormFacts) -> list[Coordination]:
    windows, roles = find_windows(tokens, facts), linking_words(ENGLISH)
    if not len(windows.positions):
        return []
    outputs = _logits(tokens, windows)
    scores = sigmoid(outputs[:, _IS_BINOMIAL].astype(np.float64))
    kept = np.flatnonzero(scores >= THRESHOLD)
    words = [*tokens.words, ""]  # the last stands for the sentence's edge
    found = []
    for sentence, (outer, one, joiner, two), (middle, last), pos, in_list, score in zip(
        windows.sentences[kept].tolist(),
        windows.ids[kept, REACH - 2 : REACH + 2].tolist(),
        tokens.anchors(windows.positions[kept, None] + np.arange(2)).tolist(),
        map(UNIVERSAL.__getitem__, outputs[kept, _TAGS].argmax(axis=1).tolist()),
        (outputs[kept, _ENDS_LIST] > 0).tolist(),
        scores[kept].round(3).tolist(),
        strict=True,
    ):
        if pos == "NUM" and is_one_numeral([words[form] for form in (outer, one, joiner, two)]):
            continue
        if (words[joiner] == "&" and pos != "PROPN") or (
            words[one] in TITLES and title_pair(tokens.forms[one], tokens.forms[two])
        ):
            continue
        text = tokens.texts[sentence]
        start = text.rfind(tokens.forms[one], 0, middle)
        end = text.find(tokens.forms[two], last) + len(tokens.forms[two])
        left, right = words[one], words[two]
        if "-" in text[start - 1 : start] + text[end : end + 1]:
            left = "-" * _lone_hyphen(text[max(start - 2, 0) : start][::-1]) + left
            right += "-" * _lone_hyphen(text[end : end + 2])
        pair = word_item(left, pos, None, ENGLISH), word_item(right, pos, None, ENGLISH)
        conjunction, listed = (words[joiner], roles[words[joiner]]), in_list and words[outer] == ","
        span = start, end
        found.append(word_pair(sentence, span, pair, conjunction, "detector", score, listed))
    return found


def detect_titles(tokens: Tokens, facts: FormFacts) -> Iterator[Coordination]:
    """As in "Mr. and Mrs.", from tokens that have lost such stops."""
    roles, is_title = linking_words(ENGLISH), facts.is_title
    titles = np.flatnonzero(is_title.take(tokens.ids))
    sentences = tokens.sentences_at(titles)
    ids = ids_at(tokens, titles[:, None] + np.arange(3), sentences)
    for row in np.flatnonzero(is_title[ids[:, 2]]).tolist():
        one, joiner, two = (tokens.forms[form] for form in ids[row])
        if joiner.lower() in roles and (pair := title_pair(one, two)):
            sentence = int(sentences[row])
            first, last = tokens.anchors(titles[row] + np.array([0, 2])).tolist()
            text = tokens.texts[sentence]
            start, end = text.find(one, first), text.find(two, last) + len(two)
            conjunction = joiner.lower(), roles[joiner.lower()]
            yield word_pair(sentence, (start, end), pair, conjunction, "detector", 1.0)


def _lone_hyphen(beyond: str) -> bool:
    """A hyphen that touches a word, as in "and post-", is part of it. Two hyphens are a dash."""
    return beyond[:1] == "-" != beyond[1:]
