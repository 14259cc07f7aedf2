"""Each language's coordinating conjunctions, and the small words that give it away."""

import re
from collections import Counter
from functools import cache

from binolex.errors import RequestError
from binolex.records import AND_OR, ROLES

ENGLISH = "en"

# The words for "and", "or" and "nor", and then some of the language's commonest other words.
_LANGUAGES = {
    "en": ("and", "or", "nor", "the of to is that was with he she it you for his"),
    "ca": ("i", "o", "ni", "el els les que amb per una és del"),
    "cs": ("a i", "nebo či", "ani", "se na je že ve pro jako ale byl"),
    "da": ("og", "eller", "", "det er på af ikke med til jeg som"),
    "de": ("und", "oder", "noch", "der die das ist nicht den ein eine mit sie auf von"),
    "el": ("και", "ή", "ούτε", "το της του να την των που"),
    "es": ("y e", "o u", "ni", "de la el que los las en del una por"),
    "fi": ("ja", "tai vai", "eikä", "ei että oli hän mutta myös joka ovat"),
    "fr": ("et", "ou", "ni", "de la le les des est une dans que du il elle"),
    "hu": ("és", "vagy", "sem", "az hogy nem egy meg volt"),
    "id": ("dan", "atau", "", "yang di dengan untuk dari ini tidak"),
    "it": ("e ed", "o od oppure", "né", "di il che la del della non per una è"),
    "la": ("et ac atque", "aut vel", "nec neque", "est non cum ad quod ut sed qui"),
    "nb": ("og", "eller", "", "det er på av ikke med til jeg som"),
    "nl": ("en", "of", "noch", "de het een van dat niet op zijn met"),
    "pl": ("i oraz", "lub albo czy", "ani", "się nie na że jest jak przez"),
    "pt": ("e", "ou", "nem", "de que da os uma não em para com"),
    "ro": ("și şi", "sau", "nici", "de în la cu pe din este că"),
    "ru": ("и", "или", "ни", "в не на что с он как это"),
    "sv": ("och", "eller", "", "att det är på som inte med av för"),
    "tr": ("ve", "veya", "", "bir bu için ile olarak çok daha"),
    "uk": ("і й та", "або чи", "ні", "в не на що з він як це"),
}
_SMALL_ENGLISH_WORDS = frozenset(" ".join(_LANGUAGES[ENGLISH]).split()) - {"to", "he"}
_CODE_PAGES = {
    **dict.fromkeys(("cs", "hr", "hu", "pl", "ro", "sk", "sl"), ("cp1250", "iso8859_2")),
    **dict.fromkeys(("be", "bg", "mk", "ru", "sr", "uk"), ("cp1251", "koi8_u")),
    **dict.fromkeys(("et", "lt", "lv"), ("cp1257",)),
    "el": ("cp1253",),
    "tr": ("cp1254",),
    "he": ("cp1255",),
    "ar": ("cp1256",),
    "ja": ("cp932", "euc_jp"),
    "ko": ("cp949",),
    "zh": ("gb18030", "big5"),
}


def small_words(language: str) -> list[str]:
    return _LANGUAGES[language][-1].split() if language in _LANGUAGES else []


def code_pages(language: str) -> tuple[str, ...]:
    """The encodings that a language's text was saved in before Unicode."""
    return _CODE_PAGES.get(language, ("cp1252",))


@cache
def conjunctions(language: str) -> dict[str, str]:
    """Maps each conjunction to its role. A language that is not listed has none."""
    if not re.fullmatch("[a-z]{2,3}", language):
        raise RequestError(
            f"{language!r} is not a language code. Use one such as {', '.join(_LANGUAGES)}."
        )
    roles = zip(ROLES, _LANGUAGES.get(language, ())[:-1], strict=False)
    return {word: role for role, words in roles for word in words.split()}


@cache
def linking_words(language: str) -> dict[str, str]:
    """The conjunctions, and the two signs that stand for one."""
    signs = {"&": "and", AND_OR: AND_OR} if conjunctions(language) else {}
    return conjunctions(language) | signs


def conjunction_for(role: str, language: str) -> str:
    return next((word for word, held in conjunctions(language).items() if held == role), role)


def joiner_for(role: str, language: str) -> str:
    """What stands between the two words of a pair, with its spaces."""
    return f" {conjunction_for(role, language)} " if role in ROLES else " "


def other_language(words: list[str]) -> str | None:
    """The language of a text that is plainly not English, by its commonest words."""
    counts = Counter(words)
    found = {
        language: [
            counts[word]
            for word in listed[-1].split() + listed[0].split()
            if len(word) > 1 or not word.isascii()
        ]
        for language, listed in _LANGUAGES.items()
    }
    best = max(found, key=lambda language: sum(found[language]))
    english, other = sum(found[ENGLISH]), sum(found[best])
    varied = sum(map(bool, found[best])) >= 3
    return best if varied and other >= 0.08 * len(words) and other > 4 * english else None


def lacks_english(words: list[str]) -> bool:
    """Whether a text is in another script, or is long and has next to no small English words."""
    english = sum(map(_SMALL_ENGLISH_WORDS.__contains__, words))
    if english >= len(words) / 50:
        return False
    letters = [word for word in words if word.isalpha()]
    foreign = sum(not word.isascii() for word in letters)
    return foreign > max(2, len(letters) / 2) or (
        len(letters) >= 200 and foreign > len(letters) / 20
    )
