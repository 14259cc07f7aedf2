"""Maps the tags of Penn, Brown, CLAWS, NUPOS, TreeTagger, STTS and Google to universal ones."""

import re
from collections.abc import Sequence
from functools import lru_cache

from binolex.errors import RequestError

UNIVERSAL = (
    *("NOUN", "VERB", "ADJ", "ADV", "PROPN", "PRON", "ADP", "NUM", "DET", "AUX", "INTJ", "SCONJ"),
    *("CCONJ", "PART", "PUNCT", "SYM", "X"),
)

POS_NAMES = {"ADJECTIVE": "ADJ", "ADVERB": "ADV", "PRONOUN": "PRON", "PREPOSITION": "ADP"}
# The first pattern that matches the whole tag decides.
_PATTERNS = [
    (re.compile(pattern), pos)
    for pattern, pos in [
        (r"NNPS?|NP\w*|NE|NAM", "PROPN"),
        (r"CC\w*|CJC|CONJ|KON", "CCONJ"),
        (r"NN\w*|NRS?|ND1|SUBST|NOM|N|N[12]G?", "NOUN"),
        (r"MD|VM\w*|BE\w*|VA[FIP]\w+", "AUX"),
        (r"V\w*|HV\w*|DO[DZ]?", "VERB"),
        (r"JJ\w*|J[KCSP]?|AJ\w|ADJ\w|OD|ORD", "ADJ"),
        (r"RP\w?|AVP|IN|I[IFOW]|PRF|PREP|APPR\w*|ACP|P", "ADP"),
        (r"R\w+|AV[0QCSX]?|QLP?|WRB|WQL", "ADV"),
        (r"CD|CRD|MC\w*|MF|CARD", "NUM"),
        (r"UH|ITJ|INTERJ", "INTJ"),
        (r"CS\w*|CJ[ST]|KOU\w", "SCONJ"),
        (r"TO0?|POS|PRT|XX0?|GE|\*", "PART"),
        (r"PU[NLRQ]|SENT|HYPH|-[LR][RSC]B-|\$?\W+|Y\w{0,3}", "PUNCT"),
        (r"[PW]?DT\w*|D[ABD]\w*|D[CSX]?|AT\w?|ART|AP|AB[LNX]", "DET"),
        (r"PRP|P[PN]\w*|WP\w*|APPGE|P[OIX]|CRQ|DPS|EX0?", "PRON"),
    ]
]
# Brown's title, headline, citation and foreign marks; the second of two tags; CLAWS ditto digits
# and rarity marks.
_TRIMMINGS = re.compile(r"^FW-|(?<=[\w$*])[-+|_].+|(?<=[A-Z])[2-9][1-9]$|(?<=\w)[$*%@]+")


@lru_cache(maxsize=4096)
def bare_tag(tag: str) -> str:
    tag = tag.upper()
    return tag if tag.startswith("-") else _TRIMMINGS.sub("", tag)


@lru_cache(maxsize=4096)
def _universal(tag: str) -> str:
    bare = bare_tag(tag)
    if re.fullmatch(r"n[12]g?-nn", tag):  # a name, in NUPOS
        return "PROPN"
    if bare in UNIVERSAL:
        return bare
    return next((pos for pattern, pos in _PATTERNS if pattern.fullmatch(bare)), "X")


def universal_tags(tags: Sequence[str]) -> list[str]:
    found = list(map(_universal, tags))
    if "CJC" in tags:  # CLAWS 5, where PRP is a preposition and not Penn's pronoun
        return ["ADP" if tag == "PRP" else pos for tag, pos in zip(tags, found, strict=True)]
    return found


def named_pos(typed: str) -> str:
    """The universal tag that a user means: noun, adjective, NN."""
    name = typed.upper() if isinstance(typed, str) else ""
    (pos,) = universal_tags([POS_NAMES.get(name, name)])
    # A tag's first letters decide it, so a misspelled name must not pass for one.
    is_tag = len(name) <= 3 or name[-1].isdigit() or name == "NNPS"
    if pos == "X" != name or not (is_tag or name in (*UNIVERSAL, *POS_NAMES)):
        raise RequestError(f"Unknown part of speech {typed!r}. Use: {', '.join(UNIVERSAL)}.")
    return pos
