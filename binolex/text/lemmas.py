"""Lemmas for input that brings none.

simplemma does not know the part of speech. Left alone it makes "interest" of the adjective
"interesting" and "leave" of the noun "leaves", so English takes only the inflections that the
part of speech allows. It also has archaic lemmas, such as "singe" for "singing" and "playe" for
"playing", so a far commoner stem overrules it.
"""

import re
from functools import lru_cache

from binolex.text.languages import ENGLISH
from binolex.text.vocabulary import english_ranks


def _table(entries: str) -> dict[str, str]:
    return {form: lemma or form for form, _, lemma in (e.partition(":") for e in entries.split())}


# Forms for which simplemma gives another part of speech's lemma, or another word's.
_EXCEPTIONS = {
    "NOUN": _table(
        """leaves:leaf lives:life halves:half calves:calf shelves:shelf thieves:thief loaves:loaf
        sheaves:sheaf wives:wife knives:knife wolves:wolf hooves:hoof cons:con outs:out ins:in
        dos:do skies:sky bases:base axes:axe feet:foot teeth:tooth geese:goose mice:mouse lice:louse
        children:child oxen:ox pence:penny criteria:criterion phenomena:phenomenon fungi:fungus
        nuclei:nucleus stimuli:stimulus larvae:larva bacteria:bacterium genera:genus
        grandchildren:grandchild housewives:housewife midwives:midwife
        goods odds clothes thanks riches means news alms species series specimen omen abdomen"""
    ),
    "VERB": _table(
        """left:leave rose:rise ground:grind wound:wind fell:fall felt:feel found:find saw:see
        bore:bear born:bear borne:bear lay:lie bound:bind bit:bite shot:shoot spoke:speak
        thought:think stole:steal drunk:drink broke:break lit:light smelt:smell won:win
        gone:go swore:swear bade:bid being:be doing:do going:go goes:go does:do dying:die lying:lie
        tying:tie dyeing:dye spade"""
    ),
    "ADJ": _table(
        "better:good best:good worse:bad worst:bad elder eldest farther:far bigger:big closer:close"
    ),
    "ADV": _table("better:well best:well worse:badly worst:badly farther:far"),
}
# Whatever a tagger says, a pair with one of these is no spelling of a pair with its lemma.
WORDS_OF_THEIR_OWN = frozenset(
    """better best worse worst more most less least
    ups downs ins outs ons offs ifs ands buts dos haves""".split()  # noqa: SIM905
)
INFLECTING = ("NOUN", "VERB", "ADJ")
_VERB_ENDING = re.compile(r"(?=.{2,}(?:ed|ing)$)(.*[aeiouy].*?)(?:ed|ing)")
_SHORT_STEM = re.compile(r"(?:qu|[^aeiou])*[aeiou][^aeiouwxy]")
_INFLECTED = {
    "NOUN": re.compile(r".*[^s]s|.*men"),
    "VERB": re.compile(r".*"),
    "AUX": re.compile(r".*"),
    "ADJ": re.compile(r".*(?:er|est)"),
    "ADV": re.compile(r".*(?:er|est)"),
}


@lru_cache(maxsize=1 << 18)
def lemmatise(word: str, pos: str, language: str) -> str:
    """The lemma of a lower-cased word. A word that nothing is known of is its own lemma."""
    if pos == "PROPN" or not word:
        return word
    if language != ENGLISH:
        return _dictionary_lemma(word.capitalize() if pos == "NOUN" else word, language)
    if exception := _EXCEPTIONS.get(pos, {}).get(word):
        return exception
    if pos not in _INFLECTED or not _INFLECTED[pos].fullmatch(word):
        return word
    lemma = _checked(word, pos, _dictionary_lemma(word, language))
    # Outside the verbs a lemma is the word less its ending, never a different word.
    related = pos in ("VERB", "AUX") or word.startswith(lemma[:-2])
    return lemma if related else word


def _checked(word: str, pos: str, lemma: str) -> str:
    """The dictionary's lemma, unless the ranks of common words favour a regular stem."""
    rank = english_ranks()
    stems = [stem for stem in _stems(word, pos) if stem in rank]
    if not stems:
        return lemma
    best = min(stems, key=rank.__getitem__)
    if lemma == word:  # taken for a word of its own, as "sales" and "sitting" are
        inflected = pos == "VERB" or (len(best) > 3 and rank[best] < 3 * rank.get(word, 10**6))
        return best if inflected and not word.endswith(("eed", "ics", "us", "is")) else word
    archaic = rank.get(lemma, 10**6) > 3 * max(rank[best], rank.get(word, len(rank)))
    return best if archaic else lemma


def _stems(word: str, pos: str) -> list[str]:
    """What the word could be a regular inflection of."""
    if word.endswith(("ies", "ied")) and pos != "ADJ":
        return [word[:-3] + "y" if len(word) > 4 else word[:-1]]
    if word.endswith("s") and not word.endswith("ss"):
        return [word[:-1], *[word[:-2]] * word.endswith(("ses", "xes", "zes", "hes", "oes"))]
    match = _VERB_ENDING.fullmatch(word) if pos == "VERB" else None
    if match is None:
        return []
    if _SHORT_STEM.fullmatch(stem := match[1]):  # "hop" would have doubled its consonant
        return [stem + "e"]
    return [stem, stem[:-1] if stem[-1] == stem[-2] and len(stem) > 3 else stem + "e"]


def possible_lemmas(word: str, language: str) -> list[str]:
    """The lemmas of a word whose part of speech is not known."""
    return list(dict.fromkeys(lemmatise(word, pos, language) for pos in INFLECTING))


def is_known(word: str, language: str) -> bool:
    import simplemma

    return _has_dictionary(language) and simplemma.is_known(word, language)


def _has_dictionary(language: str) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return language in SUPPORTED_LANGUAGES


def _dictionary_lemma(word: str, language: str) -> str:
    import simplemma

    lemma = (simplemma.lemmatize(word, language) if _has_dictionary(language) else word).lower()
    return lemma if lemma.replace("-", "").isalpha() else word.lower()
