"""The words that serve grammar, and say little of what a text is about."""

from functools import cache

from binolex.text.languages import ENGLISH, conjunctions, small_words

_OF_ENGLISH = """a an the this that these those each every either neither some any no all both such
another other much many more most few several which what whose whichever whatever who whom whoever
i me my mine myself you your yours yourself yourselves he him his himself she her hers herself it
its itself we us our ours ourselves they them their theirs themselves one thou thee thy ye
of in on at to for by with from into onto through throughout about above across after against along
amid among around as before behind below beneath beside besides between beyond despite down during
except near off out outside over per since than till toward towards under until unto up upon via
within without and or nor but so yet if because although though while whereas unless whether when
whenever where wherever why how be am is are was were been being have has had having hath do does
did doth will would shall should may might can could cannot must ought not never there here then
also too very just only even n't 's 're 've 'll 'd 'm i'm i've i'll i'd you're you've you'll you'd
he's he'd he'll she's she'd she'll it's we're we've we'll we'd they're they've they'll they'd
that's there's what's let's isn't aren't wasn't weren't don't doesn't didn't won't wouldn't can't
couldn't shouldn't hasn't haven't hadn't"""
_SERIAL = frozenset("go goes going went gone come comes coming came try".split())  # noqa: SIM905
_COUNTERPARTS = _SERIAL | {"return", "returned", "stay", "leave", "left", "fail", "test"}
# In another language, a short word is taken for one if it has this share of the text.
_COMMON_SHARE, _LEAST_COUNT, _MOST_LETTERS = 0.001, 20, 5


def is_content_word(word: str, language: str, count: int, size: int) -> bool:
    """`count` is the word's own, in a text of `size` words."""
    if not any(map(str.isalpha, word)) or is_function_word(word, language):
        return False
    is_common = count >= max(_COMMON_SHARE * size, _LEAST_COUNT)
    return language == ENGLISH or not (is_common and len(word) <= _MOST_LETTERS)


def is_serial_verb(first: str, second: str, pos: str) -> bool:
    """As in "go and see", which is one act. "come and go" is two."""
    return pos == "VERB" and first in _SERIAL and second not in _COUNTERPARTS


def is_function_word(word: str, language: str) -> bool:
    return word in _listed(language)


@cache
def _listed(language: str) -> frozenset[str]:
    own = _OF_ENGLISH.split() if language == ENGLISH else small_words(language)
    return frozenset([*own, *conjunctions(language)])
