"""Finds the pairs, lists and modifiers of a draft that could stand in another order."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate

from binolex.checking.context import Candidate, DraftSentence
from binolex.checking.joints import SLASH, Joint, joints
from binolex.checking.modifiers import modifiers_in
from binolex.corpus.extraction.extractor import Extractor
from binolex.corpus.readers.pieces import Prose, letters_in
from binolex.records import ADJECTIVES, Coordination, Shape, Span
from binolex.text.function_words import is_function_word
from binolex.text.items import DETERMINERS, can_be_in_item, item_form
from binolex.text.languages import ENGLISH
from binolex.text.lemmas import lemmatise
from binolex.text.sentences import passages, split_sentences
from binolex.text.tagger import tag_chances
from binolex.text.tokens import split_tokens, tokenise

_OBJECTS = DETERMINERS | {"me", "him", "it", "us", "them", "no"}
_CLAUSE_OPENERS = "is are was were has have had will would can could i we you he she it they"
_OPENS_A_CLAUSE = frozenset(_CLAUSE_OPENERS.split())
_LIKELY_NOUN = 0.7  # the chance of that tag, out of context
_NEARBY = 40  # characters that hold a word or two
_EDGE_WORDS = 2  # in the first or the last item of a list that the detector did not find


@dataclass
class Candidates:
    sentences: list[DraftSentence] = field(default_factory=list)
    # For each conjunction, the ways to read what it joins. The longest comes first.
    readings: list[list[Candidate]] = field(default_factory=list)
    modifiers: list[Candidate] = field(default_factory=list)


def candidates(prose: Prose, extractor: Extractor) -> Candidates:
    language, found = extractor.language, Candidates()
    split = [split_sentences(passage, language) for passage in passages([prose.text])]
    texts = [text for own in split for text in own]
    first_letters = list(accumulate(map(letters_in, texts), initial=0))
    for own in split:
        tokens = tokenise(own, language)
        extractor.check_language(tokens)
        numbers = range(len(found.sentences), len(found.sentences) + len(own))
        sentences = [DraftSentence(prose, texts, n, first_letters[n]) for n in numbers]
        for coordination in extractor(tokens):
            is_joined = coordination.type.conjunction[1] != ADJECTIVES
            if is_joined and coordination.type.shape != Shape.ECHO:
                sentences[coordination.sentence].coordinations.append(coordination)
        found.sentences += sentences
        found.readings += (own for sentence in sentences for own in _readings(sentence, language))
        found.modifiers += modifiers_in(tokens, sentences) if language == ENGLISH else []
    return found


def _readings(sentence: DraftSentence, language: str) -> Iterator[list[Candidate]]:
    """The readings of one conjunction are those whose last items start in one place."""
    detected: dict[int, list[Coordination]] = defaultdict(list)
    for own in sentence.coordinations:
        detected[own.spans[-1][0]].append(own)
    literal = {joint.items[-1][0]: joint for joint in joints(sentence.text, language)}
    for start in sorted(detected.keys() | literal.keys()):
        found = {own.places: own for own in _detected(sentence, detected[start], language)}
        if start in literal:
            for reading in _undetected(sentence, literal[start], detected[start], language):
                found.setdefault(reading.places, reading)
        if found:
            yield sorted(found.values(), key=lambda own: own.places[0][0] - own.places[-1][1])


def _detected(
    sentence: DraftSentence, found: list[Coordination], language: str
) -> Iterator[Candidate]:
    longer = next((own for own in found if own.type.shape != Shape.WORDS), None)
    for own in found:
        is_word_pair = own.type.shape == Shape.WORDS
        is_bound = own.type.shape == Shape.FRAMED
        if is_word_pair:
            is_by_chance = _is_by_chance(sentence.text, own.spans, own.type.pos, language)
            is_bound = own.in_list or is_by_chance or _is_part_of(longer, own.spans)
        yield Candidate(
            sentence,
            own.spans,
            own.type.forms,
            role=own.type.conjunction[1],
            pos=own.type.pos,
            is_detected=True,
            is_bound=is_bound,
            has_modifier=is_word_pair and longer is not None,
        )


def _undetected(
    sentence: DraftSentence, joint: Joint, found: list[Coordination], language: str
) -> Iterator[Candidate]:
    """The whole list, the list without what may be an opening ("However, …"), and the pair."""
    if joint.role == SLASH:
        return
    text, most = sentence.text, len(joint.items)
    least = max([3, most - 1, *(len(own.spans) for own in found)])
    for size in range(least, most + 1):
        for places in joint.readings(text, size, _EDGE_WORDS):
            if all(_can_be_listed(text[start:end], language) for start, end in places):
                yield literal_candidate(sentence, places, joint.role, language)
    if joint.is_bare:
        (places,) = joint.readings(text, 2, 1)
        pair = literal_candidate(sentence, places, joint.role, language)
        is_bound = any(_is_part_of(own, places) for own in found)
        # Hyphens and "&" join no clauses, so they need no detector.
        if joint.is_in_a_word:
            yield replace(pair, is_detected=True)
        elif "&" in text[places[0][1] : places[1][0]]:
            is_tail = text.endswith(", ", 0, places[0][0])
            is_by_chance = _is_by_chance(text, places, "NOUN", language)
            yield replace(pair, is_detected=True, is_bound=is_bound or is_tail or is_by_chance)
        else:
            yield replace(pair, is_bound=is_bound or _is_by_chance(text, places, "", language))


def literal_candidate(
    sentence: DraftSentence, places: tuple[Span, ...], role: str, language: str
) -> Candidate:
    written = [sentence.text[start:end] for start, end in places]
    are_names = all(own[0].isupper() for own in written)
    items = tuple(item_form(own, language) for own in written)
    pos = "PROPN" if are_names else ""
    return Candidate(sentence, places, items, role, pos, is_detected=False)


def _can_be_listed(item: str, language: str) -> bool:
    """A letter is a label, and a phrase with a function word is more likely a piece of a clause."""
    words = item.lower().split()
    has_function_word = any(is_function_word(word, language) for word in words)
    return len(item) > 1 and (len(words) == 1 or not has_function_word)


def _is_part_of(longer: Coordination | None, pair: tuple[Span, ...]) -> bool:
    """Whether the pair is a list's tail, or its second word only starts an item."""
    return longer is not None and (len(longer.spans) > 2 or longer.spans[-1] != pair[-1])


def _is_by_chance(text: str, pair: tuple[Span, ...], pos: str, language: str) -> bool:
    """Whether the words around suggest that one of the two belongs with its other neighbour."""
    if language != ENGLISH or pos not in ("NOUN", "ADV", ""):
        return False
    (start, _), (_, end) = pair
    previous = "".join(split_tokens(text[max(start - _NEARBY, 0) : start])[-1:]).lower()
    following = "".join(split_tokens(text[end : end + _NEARBY])[:1]).lower()
    if pos == "ADV":  # "he went there and here is why"
        return following in _OPENS_A_CLAUSE and can_be_in_item(previous)
    if previous in DETERMINERS and following in _OBJECTS:  # "melt the butter and bread the fish"
        return True
    if not pos or previous in ("a", "an"):  # one article has both: "a rescue and search team"
        return False
    # "order and law enforcement"
    noun_before, noun_after = tag_chances([previous, following], "NOUN") > _LIKELY_NOUN
    is_modifier = noun_before and lemmatise(previous, "NOUN", ENGLISH) == previous
    second = text[pair[1][0] : end].lower()
    # A plural modifies a noun only as part of a phrase: "the questions and answers section".
    return bool(is_modifier or (noun_after and lemmatise(second, "NOUN", ENGLISH) == second))
