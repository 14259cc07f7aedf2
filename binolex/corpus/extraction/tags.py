"""Tells from tags alone whether a conjunction joins the words beside it."""

from binolex.corpus.extraction.chains import NOMINAL
from binolex.corpus.extraction.conjuncts import is_one_numeral
from binolex.text.annotation import Sentence
from binolex.text.languages import ENGLISH, conjunctions
from binolex.text.spelling import fold, is_word
from binolex.text.tagsets import bare_tag

_MOST_UNKNOWN_TAGS = 0.3


def set_aside_unknown_tags(sentences: list[Sentence], language: str) -> str:
    """Tags that are only half understood would lose pairs. Returns what to tell the user."""
    tagged = [s for s in sentences if s.tags and s.pos and s.joins is None]
    sample = [
        (fold(form, language) in conjunctions(language), tag, pos)
        for sentence in tagged[:: len(tagged) // 500 + 1]
        for form, tag, pos in zip(
            sentence.forms, sentence.tags or (), sentence.pos or (), strict=True
        )
        if form.isalpha()
    ]
    unknown = [tag for _, tag, pos in sample if pos == "X" and tag != "X"]
    joiners = [pos for is_joiner, _, pos in sample if is_joiner]
    is_misread = len(joiners) > 2 and joiners.count("CCONJ") < len(joiners) / 4
    if len(unknown) <= _MOST_UNKNOWN_TAGS * len(sample) and not is_misread:
        return ""
    for sentence in tagged:
        vague = ["X" if is_word(form) else "PUNCT" for form in sentence.forms]
        sentence.pos = None if language == ENGLISH else vague
    method = "as in raw text" if language == ENGLISH else "by the first letters of their tags"
    return f"its tagset is not known, so binomials were found {method}"


def joined_by_tags(
    sentence: Sentence, position: int, before: range, after: range
) -> tuple[int, int, bool] | None:
    """The head token on each side and whether they end a list, or None."""
    pos = ["", "", "", *(sentence.pos or ()), "", "", ""]
    one, two = before[-1], after[-1]
    kind = pos[one + 3]
    if (
        kind != pos[two + 3]
        or kind in ("PUNCT", "CCONJ")
        or pos[position + 3] not in ("CCONJ", "X")
    ):
        return None
    tags = sentence.tags or pos[3:]
    compared = slice(1 if kind == "X" else None)
    same_tag = bare_tag(tags[one])[compared] == bare_tag(tags[two])[compared]
    left, right = pos[before.start : before.start + 3][::-1], pos[after.stop + 3 : after.stop + 6]
    if not _plausible(kind, same_tag, left, right):
        return None
    if is_one_numeral([form.lower() for form in sentence.forms[max(one - 1, 0) : two + 1]]):
        return None
    in_list = before.start > 1 and sentence.forms[before.start - 1] == "," and left[1] == kind
    return one, two, in_list


def _plausible(kind: str, same_tag: bool, left: list[str], right: list[str]) -> bool:
    """`left` and `right` are the parts of speech beyond the two words, nearest first."""
    if kind in NOMINAL:
        return right[0] not in NOMINAL  # a dictionary and phrase book
    if kind == "PRON":
        new_clause = left[0] in ("ADP", "VERB") and right[0] in ("AUX", "VERB", "ADV")
        return same_tag and not new_clause  # I saw it and it ran; me and my dog
    return same_tag or kind not in ("VERB", "X")  # he saw it coming and ran
