"""The items of a coordination: how they are spelled, and which spellings count as one."""

import re
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b

from binolex.records import WordPair
from binolex.text.languages import ENGLISH
from binolex.text.spelling import fold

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
_PLURAL = re.compile(r"(?<=..)(?<![sui])s$")
_PARTICIPLE = re.compile(r"(.*[aeiouy].*?)(?:(?<!e)ed|ing)")
_UNSTEADY_END = re.compile(r"(?<=..)e$|(?<=(.))\1e?$")
_IRREGULAR = {
    form: forms.partition(":")[0]
    for forms in """man:men woman:women child:children foot:feet tooth:teeth goose:geese mouse:mice
    wife:wives knife:knives leaf:leaves wolf:wolves half:halves calf:calves thief:thieves
    give:gave:given take:took:taken make:made sell:sold buy:bought hold:held keep:kept pay:paid
    write:wrote:written speak:spoke:spoken eat:ate:eaten drink:drank:drunk sleep:slept
    sing:sang:sung come:came go:went:gone see:seen hear:heard know:knew:known think:thought
    feel:felt bring:brought
    find:found build:built grow:grew:grown run:ran fight:fought win:won lose:lost teach:taught
    stand:stood sit:sat fall:fell:fallen draw:drew:drawn send:sent tell:told say:said""".split()  # noqa: SIM905
    for form in forms.split(":")[1:]
}
_PLURAL_IN_S = ("ca", "es", "fr", "pt")


def can_be_in_item(word: str) -> bool:
    """It starts with a letter, and is no possessive."""
    return _ITEM_WORD.fullmatch(word) is not None


def can_be_item(form: str) -> bool:
    words = form.split()
    return len(words) <= MOST_ITEM_WORDS and all(map(can_be_in_item, words))


def item_form(written: str, language: str) -> str:
    """In lower case, without marks of emphasis, and without commas, which part a list's items."""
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
def item_stem(form: str, language: str) -> str:
    """What an item's inflections share. Stores hold hashes of this, so it is part of the format."""
    if form.isalpha():
        return _word_stem(form, language)
    words = form.replace(".", "").replace("-", " ").split()
    return " ".join(_word_stem(word, language) for word in words)


@lru_cache(maxsize=1 << 18)
def _word_stem(word: str, language: str) -> str:
    if language != ENGLISH:
        return word.rstrip("sx") or word if language in _PLURAL_IN_S else word
    word = _PLURAL.sub("", _IRREGULAR.get(word, word))
    if participle := _PARTICIPLE.fullmatch(word):
        word = participle[1]
    word = _UNSTEADY_END.sub("", word)
    return f"{word[:-1]}i" if word.endswith("y") else word


def item_stems(items: Sequence[str], language: str) -> Sequence[str]:
    """Two forms of one word, as in "giving, given and taken", go by their spellings."""
    stems = [item_stem(item, language) for item in items]
    return stems if len(set(stems)) == len(stems) else items


def set_key(stems: Sequence[str]) -> int:
    """The same for these items in any order."""
    digest = blake2b("|".join(sorted(stems)).encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def as_pair(items: Sequence[str]) -> WordPair:
    """The two sides of the conjunction: "give, devise" and "bequeath"."""
    return ", ".join(items[:-1]), items[-1]


def as_items(pair: WordPair) -> list[str]:
    return [*pair[0].split(", "), pair[1]]
