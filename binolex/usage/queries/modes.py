"""A word's modes: its grammatical uses and their senses, described for a reader."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from binolex.arrays import Ints, largest
from binolex.counts.capitals import Capitals
from binolex.counts.intervals import jeffreys_interval
from binolex.store.select.corpora import all_corpora
from binolex.store.select.selection import Selectable, selection_of
from binolex.store.select.subcorpus import text_subcorpus
from binolex.usage.contexts import EDGE, Window, frame_of
from binolex.usage.model import usage_model
from binolex.usage.sense_induction import Sense, SenseInduction

_SHOWN, _LIKE_WORDS, _NEAR_WORDS = 3, 5, 6
_EXAMPLE_WORDS = 14
_LEAST_PHRASE_SHARE, _LEAST_PHRASE_USES = 0.01, 3
_PHRASE = np.arange(-4, 5)
_MOSTLY = 0.7  # of a phrase's tokens must have a further word, for it to be part of the phrase


@dataclass(frozen=True)
class Mode:
    """One sense of one grammatical use. Its share is estimated, with a 90% interval."""

    word_class: int
    share: float
    like: str  # words that are used so
    contexts: str
    examples: list[str]
    use: int  # the senses of one use have one number
    low: float
    high: float
    near: str  # words that are typical of its passages
    partners: str  # words that a conjunction joins to it
    phrases: str  # set phrases, each with its share of all the word's tokens
    tokens_read: int  # of the word, in all its modes


def modes(store: Selectable, word: str) -> list[Mode]:
    """The commonest use first, with its senses. One that has under 2% of the tokens is left out."""
    model, selection = usage_model(store), selection_of(store)
    if not selection.corpora:
        texts = (corpus for corpus in all_corpora(selection.store) if corpus.kind != "ngrams")
        selection = selection.select(*(c.name for c in texts if c.language == model.language))
    with selection.store.snapshot():
        induction = SenseInduction(text_subcorpus(selection), model, [word])
    capitals = Capitals(selection.store, model.language)
    return [_described(induction, sense, capitals) for sense in induction.parts()]


def _described(induction: SenseInduction, sense: Sense, capitals: Capitals) -> Mode:
    words, total = induction.model.words, len(induction.sample.places)
    neighbours = induction.sample.windows(np.array([-1, 1]))[sense.tokens]
    contexts = [str(frame_of(words, context, Window(1, 1))) for context in neighbours]
    partners = induction.passages[sense.tokens][induction.is_partner[sense.tokens]].tolist()
    joined = Counter(word for word in partners if word != EDGE and induction.is_content(word))
    low, high = jeffreys_interval(len(sense.tokens), total - len(sense.tokens))
    commonest = (context for context, _ in Counter(contexts).most_common(_SHOWN))
    sentences = [induction.sample.sentences[token] for token in sense.tokens.tolist()]
    phrases = (
        f"{_as_written(own, sentences)} ({uses / total:.0%})"
        for own, uses in _phrases(induction, sense)
    )

    def shown(numbers: Iterable[int]) -> str:
        return " ".join(capitals.of(words[number]) for number in numbers)

    return Mode(
        word_class=sense.word_class,
        share=len(sense.tokens) / total,
        like=shown(sense.like[:_LIKE_WORDS]),
        contexts=capitals.of_text(" | ".join(commonest)),
        examples=_examples(induction, sense, contexts),
        use=sense.use,
        low=low,
        high=high,
        near=shown(_typical_company(induction, sense)),
        partners=shown(word for word, uses in joined.most_common(_SHOWN) if uses > 1),
        phrases=" | ".join(phrases),
        tokens_read=total,
    )


def _typical_company(induction: SenseInduction, sense: Sense) -> list[int]:
    """The words most typical of a sense's passages: in many of them, and more than by chance."""
    passages = np.sort(induction.passages[sense.tokens], axis=1)
    distinct = passages[np.diff(passages, axis=1, prepend=EDGE) != 0]
    counts = np.bincount(distinct, minlength=len(induction.shares))
    merits = counts * np.log((counts + 1) / (2 * len(distinct) * induction.shares + 2))
    best = largest(merits, 5 * _NEAR_WORDS).tolist()
    return [word for word in best if merits[word] > 0 and induction.is_content(word)][:_NEAR_WORDS]


def _phrases(induction: SenseInduction, sense: Sense) -> list[tuple[str, int]]:
    """The sense's commonest set phrases, such as "savings bank", with their counts.

    A phrase starts from a content word beside the token, and grows while most of its uses agree.
    """
    windows, middle = induction.sample.windows(_PHRASE)[sense.tokens], len(_PHRASE) // 2
    least = max(_LEAST_PHRASE_SHARE * len(induction.sample.places), _LEAST_PHRASE_USES)
    found: dict[str, int] = {}
    for column in (middle - 1, middle + 1):
        for word, uses in Counter(windows[:, column].tolist()).items():
            if uses >= least and word > EDGE and induction.is_content(word):
                own = windows[windows[:, column] == word]
                own, start = _grown(induction, own, min(column, middle), -1)
                longer, end = _grown(induction, own, max(column, middle), 1)
                while not (end == middle or induction.is_content(longer[0, end])):
                    end -= 1
                own = own[(own[:, start : end + 1] == longer[0, start : end + 1]).all(axis=1)]
                found[" ".join(induction.model.words[n] for n in own[0, start : end + 1])] = len(
                    own
                )
    return Counter(found).most_common(_SHOWN)


def _as_written(phrase: str, sentences: list[str]) -> str:
    """The "new" of "New York" has a capital only in the phrase."""
    found = Counter(re.findall(rf"\b{re.escape(phrase)}\b", "\n".join(sentences), re.IGNORECASE))
    return max(found, key=found.__getitem__, default=phrase)


def _grown(induction: SenseInduction, windows: Ints, column: int, step: int) -> tuple[Ints, int]:
    """The windows that have the longer phrase, and the column at which it ends."""
    while 0 <= column + step < windows.shape[1]:
        ((word, uses),) = Counter(windows[:, column + step].tolist()).most_common(1)
        if (
            word <= EDGE
            or uses < _MOSTLY * len(windows)
            or not induction.model.words[word].isalpha()
        ):
            break
        windows, column = windows[windows[:, column + step] == word], column + step
    return windows, column


def _examples(induction: SenseInduction, sense: Sense, contexts: list[str]) -> list[str]:
    """Sure cases of a readable length, each in another context."""
    lengths = induction.sample.lengths[sense.tokens]
    merits = sense.confidence - 0.1 * np.abs(np.log(lengths / _EXAMPLE_WORDS))
    by_context: dict[str, str] = {}
    for row in largest(merits, None).tolist():
        by_context.setdefault(contexts[row], induction.sample.sentences[sense.tokens[row]])
    return list(dict.fromkeys(by_context.values()))[:_SHOWN]
