"""Makes text that looks the same be the same."""

import re
import unicodedata

# Soft hyphens, zero-width spaces and joiners, direction marks, byte-order marks.
INVISIBLE = (
    "\u00ad\u034f\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff"
)
_CONTROLS = "\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f"
_COMPATIBLE = "\u017f\ufb00-\ufb06\uff21-\uff3a\uff41-\uff5a"  # long s, ligatures, wide letters
_NEEDS_MENDING = re.compile(f"[{INVISIBLE}{_CONTROLS}{_COMPATIBLE}\u200c\u200d\ud800-\udfff]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[mK]")
_PLAIN_MARKS = tuple(zip("’‘ʼ´“”„‐‑", "''''\"\"\"--", strict=True))
_ORDINARY = bytes([*b"\n", *range(0x20, 0x7F)])
_FIRST_JOINING_SCRIPT = "\u0600"


def normalise(text: str) -> str:
    """The text as it is stored: composed, without ligatures or invisible characters."""
    return normalise_knowing(text, unusual_characters(text))


def unusual_characters(text: str) -> str:
    """Once each, the characters that are neither printable ASCII nor a line break."""
    rest = text.encode(errors="surrogatepass").translate(None, _ORDINARY)
    return "".join(set(rest.decode(errors="surrogatepass")))


def normalise_knowing(text: str, unusual: str) -> str:
    """`normalise`, given `unusual_characters(text)`, which mostly show that nothing is to do."""
    if "\x1b" in unusual:
        text = _COLOUR_CODE.sub("", text)
    if _NEEDS_MENDING.search(unusual):
        text = _NEEDS_MENDING.sub(_mend, text)
    return unicodedata.normalize("NFC", text)


def _mend(match: re.Match[str]) -> str:
    character = match[0]
    if character in "\u200c\u200d":
        # Joiners belong to the spelling of Persian and of Indic scripts.
        before = match.string[match.start() - 1 : match.start()]
        return character if before >= _FIRST_JOINING_SCRIPT and before not in "\u200c\u200d" else ""
    category = unicodedata.category(character)
    if category.startswith("L"):
        return unicodedata.normalize("NFKC", character)
    return {"Cc": " ", "Cs": "\ufffd"}.get(category, "")


def dotless(text: str, language: str) -> str:
    """In Turkish and Azerbaijani, I is the capital of ı."""
    return text.replace("I", "ı") if language in ("tr", "az") else text


def fold(form: str, language: str = "") -> str:
    """The word that a form spells: lower-cased, with plain apostrophes, quotes and hyphens."""
    word = dotless(form, language).lower()
    if not word.isascii():
        word = word.replace("i\u0307", "i")  # Python gives İ a second dot
        for mark, plain in _PLAIN_MARKS:  # faster than str.translate
            word = word.replace(mark, plain)
    return word


def unaccented(text: str) -> str:
    """ "café" becomes "cafe". The vowel and voicing marks of Hebrew, Hindi or Japanese stay."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


def bare_word(word: str) -> str:
    """Without the quotation marks or the stop around it, unless nothing else would be left."""
    return word.strip("\"'“”‘’«»()[].,;:!?") or word


def typed_word(typed: str, language: str = "") -> str:
    """The word that a user means by what they typed."""
    plain = typed.isascii() and typed.isalpha()
    return fold(typed if plain else " ".join(normalise(typed).split()), language)


def has_wildcard(typed: str) -> bool:
    """In a typed word, `*` stands for any letters, and `?` for one."""
    return typed == "_" or (typed != "?" and ("*" in typed or "?" in typed))


def as_glob(typed: str) -> str:
    """A SQLite GLOB pattern over folded words. A lone `_` is any word, and a lone `?` is itself."""
    word = typed_word(typed)
    return {"_": "*", "?": "[?]"}.get(word) or word.replace("[", "[[]")


def is_letters(word: str) -> bool:
    """Whether a word is all letters, with any marks that its script sets on them."""
    return word.isalpha() or (
        not word.isascii()
        and word[0].isalpha()
        and all(unicodedata.category(character)[0] in "LM" for character in word)
    )


def can_be_conjunct(word: str) -> bool:
    """All letters, or letters and hyphens."""
    letters = word.replace("-", "")
    return bool(letters) and is_letters(letters)


def is_word(form: str) -> bool:
    """Whether a token counts toward a corpus's size, as punctuation does not."""
    return form.isalnum() or any(map(str.isalnum, form))


def field_name(typed: str) -> str:
    """A key of metadata or a column's name, as it is compared."""
    return re.sub(r"[\s_-]+", "_", normalise(typed).strip().lower())
