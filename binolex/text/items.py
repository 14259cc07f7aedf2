"""The items of a coordination: how they are spelled, and which lemmas they count under."""

import re
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b

from binolex.records import CoordinationType, Item, Shape, Span, WordPair, Words
from binolex.text.languages import ENGLISH
from binolex.text.lemmas import INFLECTING, lemmatise
from binolex.text.spelling import can_be_conjunct, fold, normalise

MOST_ITEM_WORDS = 5


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


TITLES = _words("mr mrs ms dr prof rev hon messrs mme mlle st mt")
# English words that belong to the frame around an item.
DETERMINERS = _words("the a an my your thy his her its our their")
PREPOSITIONS = _words(
    "of in on at to for by with from into through about over under between against without upon"
)

_ARTICLES = {
    ENGLISH: _words("the a an"),
    "de": _words("der die das den dem des ein eine einen einem einer"),
    "es": _words("el la los las un una"),
    "fr": _words("le la les un une des du"),
    "it": _words("il lo la i gli le un una"),
    "nl": _words("de het een"),
    "pt": _words("o a os as um uma"),
}

_ITEM_WORD = re.compile(r"(?!.*(?:'s|n't)$)[^\W\d_][^\s_*,/:@\"\\]*")


def can_be_in_item(word: str) -> bool:
    """It starts with a letter, and is no possessive."""
    return _ITEM_WORD.fullmatch(word) is not None


def can_be_item(form: str) -> bool:
    words = form.split()
    return len(words) <= MOST_ITEM_WORDS and all(map(can_be_in_item, words))


def item_form(written: str, language: str) -> str:
    """As the store spells an item: in lower case, without commas or marks of emphasis."""
    form = fold(written, language)
    if "_" in form or "*" in form or "," in form:
        return " ".join(re.sub("[_*,]", " ", form).split())
    return form


def without_article(form: str, language: str) -> str:
    article, _, rest = form.partition(" ")
    if rest and is_article(article, language):
        return rest
    return form.removeprefix("l'") or form if language in ("ca", "fr", "it") else form


def is_article(word: str, language: str) -> bool:
    return word in _ARTICLES.get(language or ENGLISH, ())


@lru_cache(maxsize=1 << 18)
def word_item(word: str, pos: str, given_lemma: str | None, language: str) -> Item:
    """An item of a pair of words. Its lemma is the file's own, if the file gives one."""
    if "-" in word:
        return Item(word, word, pos)
    if given_lemma:
        return Item(word, fold(normalise(given_lemma), language), pos)
    return Item(word, lemmatise(word, pos, language), pos)


def item_words(form: str) -> list[str]:
    """In a phrase or a list, "ice-cream" is "ice cream", and "u.s." is "us"."""
    return form.replace(".", "").replace("-", " ").split() or [form]


@lru_cache(maxsize=1 << 16)
def phrase_item(form: str, pos: str, language: str) -> Item:
    """An item of a phrase pair or a list. English inflects only the last word."""
    *modifiers, head = item_words(form)
    if language != ENGLISH:
        modifiers = [lemmatise(word, pos, language) for word in modifiers]
    return Item(form, " ".join([*modifiers, lemmatise(head, pos, language)]), pos)


def item_lemmas(form: str, language: str) -> list[str]:
    """The lemmas that a word or a phrase may have, when its part of speech is not known."""
    return list(dict.fromkeys(phrase_item(form, pos, language).lemma for pos in INFLECTING))


def shape_of(forms: Sequence[str]) -> Shape:
    """As far as the forms show it. WORDS may prove to be FRAMED or an ECHO in its sentence."""
    if len(forms) > 2:
        return Shape.LIST
    return Shape.WORDS if can_be_conjunct(forms[0] + forms[1]) else Shape.PHRASES


def pair_type(first: Item, second: Item, conjunction: tuple[str, str]) -> CoordinationType:
    """The type of two bare words, such as "salt and pepper"."""
    if first.form == second.form:
        return CoordinationType((first, second), conjunction, Shape.ECHO)
    return CoordinationType(_distinguished((first, second)), conjunction, Shape.WORDS)


def longer_type(
    forms: Words, pos: str, conjunction: tuple[str, str], language: str
) -> CoordinationType:
    """The type of a list, of a phrase pair, or of two words in a frame: "the cat and the dog"."""
    if (shape := shape_of(forms)) == Shape.WORDS:
        shape, items = Shape.FRAMED, [word_item(form, pos, None, language) for form in forms]
    else:
        items = [phrase_item(form, pos, language) for form in forms]
    return CoordinationType(_distinguished(tuple(items)), conjunction, shape)


def _distinguished(items: tuple[Item, ...]) -> tuple[Item, ...]:
    """Two forms of one lemma, as in "better and best", count under their forms."""
    if len({item.lemma for item in items}) == len(items):
        return items
    return tuple(item._replace(lemma=item.form) for item in items)


def pair_spans(start: int, end: int, first: str, second: str) -> tuple[Span, Span]:
    """The spans of two bare words. A lone hyphen, as in "pre- and post-", lies outside them."""
    return (start, start + len(first.strip("-"))), (end - len(second.strip("-")), end)


def set_key(lemmas: Sequence[str]) -> int:
    """A hash of the lemmas, the same in any order. Stores hold it, so it is part of the format."""
    digest = blake2b("|".join(sorted(lemmas)).encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def type_key(own: CoordinationType) -> int:
    return set_key([item.lemma for item in own.items])


def as_pair(items: Sequence[str]) -> WordPair:
    """The two sides of the conjunction, for showing: "give, devise" and "bequeath"."""
    return ", ".join(items[:-1]), items[-1]
