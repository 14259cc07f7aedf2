"""The whole text of a selection: from the model if that holds it, or else from the sentences."""

import numpy as np

from binolex.errors import RequestError, did_you_mean
from binolex.store.models.records import find_model
from binolex.store.models.states import corpus_states, holding_lost_text
from binolex.store.read.sentences import sentences_with
from binolex.store.read.words import commonest_words, forms_of, spell_forms
from binolex.store.select.scope import Scope
from binolex.text.spelling import bare_word, fold, typed_word
from binolex.usage.contexts import padded
from binolex.usage.model import usage_model
from binolex.usage.reading import Reading, document_keys
from binolex.usage.whole_text import WholeText


def whole_text(scope: Scope) -> WholeText:
    """The last that was read is kept for the next query."""
    with scope.store.snapshot():
        if (text := text_at_hand(scope)) is None:
            text = scope.store.loaded["text"] = Reading.of(scope).whole()
    return text


def text_at_hand(scope: Scope) -> WholeText | None:
    store, record = scope.store, find_model(scope.store, "classes")
    last: WholeText | None = store.loaded.get("text")
    model = usage_model(store) if record and "classes" not in holding_lost_text(store) else None
    if model is None or not model.has_whole_text:
        is_same = last and np.array_equal(last.documents, document_keys(scope)[0])
        return last if is_same else None
    has_conditions = model.record.settings["where"] or scope.selection.conditions
    if not has_conditions and model.record.corpora == corpus_states(store, scope.names):
        return model.whole_text
    documents, _ = document_keys(scope)
    if last is None or not np.array_equal(last.documents, documents):
        last = store.loaded["text"] = model.whole_text.part(documents)
    return last


def text_around(scope: Scope, word: str) -> WholeText:
    """Just the sentences that have a word, which the store's index finds."""
    rows = [tokens for _, tokens in sentences_with(scope, [forms_of(scope.store, word)])]
    stored = np.array([form for tokens in rows for form in tokens], dtype=int)
    form_ids, ids = np.unique(stored, return_inverse=True)
    spelled = [fold(form, scope.language) for form in spell_forms(scope.store, form_ids.tolist())]
    numbers = {own: number for number, own in enumerate(dict.fromkeys(["", *spelled]))}
    words = np.array([numbers[own] for own in spelled], np.int32)[ids]
    tokens, _ = padded(words, np.cumsum(list(map(len, rows)), dtype=int))
    return WholeText.of_tokens(list(numbers), tokens)


def stored_word(scope: Scope, typed: str) -> str:
    """As the store spells it. It is an error if none of the store's text has it."""
    word = typed_word(typed, scope.language)
    word = word if forms_of(scope.store, word) else bare_word(word)
    if not forms_of(scope.store, word):
        if len(word.split()) != 1:
            raise RequestError(f"Give one word, not {typed!r:.60}.")
        others = commonest_words(scope.store, f"{word[:2].replace('[', '[[]')}*", 3000)
        raise RequestError(f"{word!r} is not in this text.{did_you_mean(word, others)}")
    return word
