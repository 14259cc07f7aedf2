"""Whether the order of a draft's items may carry meaning. docs/checking.md gives the rule.

"The wife and husband were 31 and 45" is false once it is turned round. Where something lines up
with the items, as those figures do, the order is no slip. Where anything could, it is reported and
left: only a plain sentence is rewritten.
"""

import re
from itertools import takewhile

from binolex.checking.context import Candidate, Context
from binolex.records import Words
from binolex.text.function_words import is_function_word
from binolex.text.items import PREPOSITIONS, phrase_item
from binolex.text.languages import ENGLISH
from binolex.text.quantities import valued_words
from binolex.text.tagger import tag_chances
from binolex.text.vocabulary import is_usually_lower_case, lower_case_words


def _any_of(patterns: str) -> re.Pattern[str]:
    """`patterns` has spaces between them, and _ for a space inside one."""
    return re.compile(rf"(?i)\b(?:{'|'.join(patterns.split()).replace('_', ' ')})\b")


# These pick an item by its place.
_POINTS_BACK = _any_of(
    r"""the_(?:former|latter) respective(?:ly)? in_(?:that|this|the_same|reverse)_(?:order|sequence)
    the_(?:first|second|third|last|other)(?=\W*$|[,;]|_(?:one|is|was|has|had|of_these)\b)
    first-named last-named in_turn vice_versa"""
)
_FORMER_OR_LATTER = _any_of("the_(?:former|latter)")
# These say that there is an order, or that the items are taken one against the other.
_SPEAKS_OF_ORDER = _any_of(
    r"""(?<!in_)order(?!_to) (?:ordered|listed)_(?:as|by|in)
    sequences? sort(?:s|ed)? rank(?:s|ed|ing)? priority precedence alphabetical(?:ly)?
    revers\w+ swap\w* correspond\w* between ratios? differences? minus
    subtract\w* divid\w+ quotient returns? yields? arguments? parameters? tuples? columns? rows?
    fields? axes coordinates format syntax shape while whereas from_\S+_to (?:left|top)_to
    consecutive\w* separated depending whether again through unlike
    (?:starts?|begins?|ends?)_with"""
)
_PICKS_BY_PLACE = _any_of(
    """former latter first(?:ly)? second(?:ly)? third last other
    (?:the|from)_(?:left|right|top|bottom)"""
)
_SPEAKS_OF_A_SEQUENCE = _any_of(
    r"""afterwards? then later earlier next(?!_to) first again follow(?:ed|ing|s) cycles? sequences?
    between successive(?:ly)?"""
)
# It speaks of the items only if they are its object: "after the close and open of the file".
_PREPOSITION_OF_TIME = re.compile(r"(?i)\b(?:after|before|during|until) (?:\w+ ){0,2}\Z")
_SPEAKS_OF_WORDS = _any_of(
    r"""phrases? words? wording terms? expressions? idioms? binomials? spell\w* says? saying said
    writes? written wrote typed? reads called named titled entitled known_as search\w*
    (?:stands?|short)_for initials abbreviat\w+ rhym\w+ puts according_to sections? chapters?
    instead_of rather_than correct(?:ly)? incorrect(?:ly)? mistakes? sic"""
)
_REFERS_BACK = _any_of("they them their these those both each")
_FIGURE = (
    r"(?:\d++(?:[.,]\d++)*+|\b(?i:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|half|(?:twen|thir|four|for|fif|six|seven|eigh|nine)(?:teen|ty))\b(?!-))"
)
# What the detector takes for no pair: "5 V and 12 V", "3:1", "Ctrl+V and Ctrl+C", code.
_VALUE = r"(?:\S*[A-Z\d…]\S*)"
_PAIR_OF_VALUES = re.compile(
    rf"{_FIGURE}(?:\S*\s+){{1,4}}?(?:and|or|to|vs\.?|versus) (?:\S+ ){{0,2}}\W?{_FIGURE}"
    rf"|{_FIGURE} ?(?:[:x×/]|, |to |and |or |vs\.? )\W?{_FIGURE}"
    rf"|(?<= ){_VALUE} (?:and|or) (?:in |on |at |the )?(?!I\b){_VALUE}"
)
# Any conjunction may join a pair, unless a clause follows it.
_JOINT = re.compile(
    r"(?i)&|(?<=\w)/(?=\w)|(?<=\s)(?:and|n?or|vs|versus|plus|as well as)\b"
    r"(?! (?:(?:I|we|you|he|she|it|they|there)(?:['’]| \w)|(?:so|not)\b))"
)
_SAID_OF_SEVERAL = re.compile(r"(?i)\b(?:are|were|be|been|became?|mean)\s+(?:\w+\s+){1,3}and\b")
_SPELLED_OUT = re.compile(r"[\w ]{0,20}[:(—][^,()]{1,30}[,/]")  # "…username: hunter2, admin"
# Words, and commas before a clause. A bracket, a colon or a figure may start something parallel.
_EMOJI = "\u2600-\u27bf\ufe0f\U0001f000-\U0001faff"
_PLAIN = re.compile(
    rf"(?:[^\W\d]|[\s*.!?{_EMOJI}]|(?<=\w)['’-]|,(?= (?:which|who|but|and|if|when)\b))*"
)
_CAPITALISED = re.compile(r"\b[A-Z][a-z]\w*|\b[A-Z]{2,}\b|(?<= )[B-HJ-Z]\b")
# Steps that may come in either order, and the places of a sequence.
_EVENT = _any_of(
    r"""\w{3,}(?:ing|[st]ion|ment|ure|al)s? (?:birth|death|start|end|finish|cause|effect)s?
    (?:question|answer|request|response|sale|purchase|entry|exit|takeoff)s? log(?:in|out|on|off)s?
    sunrise sunset dawn dusk thunder lightning up down in out on off open shut closed
    first last next previous left right top bottom"""
)
# Two of these may count down: "the fifth and fourth centuries BC".
_ORDINAL = _any_of(r"first second third (?:four|fif|six|seven|eigh|nin|ten|eleven|twelf|\w+teen)th")
_FEMALE = _any_of("she hers? herself wom[ae]n females? girls?")
_MALE = _any_of("he his him(?:self)? m[ae]n males? boys?")
_NO_PREDICATE = PREPOSITIONS | {"that", "which", "who", "and", "but", "when", "if"}
_APART = 3  # words, after which a mention of the next item is no part of the same phrase
_LIKELY_VERB = 0.3  # the chance of that tag, out of context


def is_quoted(found: Candidate) -> bool:
    """Whether the words are someone else's, or are cited as words."""
    return found.setting == "quotation" or _is_cited(found)


def may_be_meant(found: Candidate) -> bool:
    """Whether the sentence speaks of order or of words, or has the items in a quotation."""
    context = found.context
    speaks = _SPEAKS_OF_ORDER.search(context.rest) or _SPEAKS_OF_WORDS.search(context.rest)
    return bool(speaks) or _is_in_quotation_marks(context.paragraph)


def is_own_prose(found: Candidate) -> bool:
    """Whether the items stand in running text, as the writer's own words."""
    context = found.context
    # With no stop, it is a heading in all but its markup.
    lacks_a_stop = context.following and not context.after.rstrip("\"'”’*_)").endswith(tuple(".?!"))
    is_cited = _SPEAKS_OF_WORDS.search(context.rest) or _is_in_quotation_marks(context.paragraph)
    return found.setting == "body" and not (lacks_a_stop or is_cited or _is_cited(found))


def is_meant(found: Candidate, language: str) -> bool:
    """Whether the writer plainly had a reason for this order, or is not its author."""
    context, rest = found.context, found.context.rest
    speaks_of_time = _SPEAKS_OF_A_SEQUENCE.search(rest) or _PREPOSITION_OF_TIME.search(
        context.before
    )
    return bool(
        is_quoted(found)
        or _is_title(found)
        or _has_one_name(found)
        or _are_labels_or_data(found.items)
        or context.has_parallel
        or _is_taken_up(found, language)
        or _PAIR_OF_VALUES.search(rest)
        or _SPELLED_OUT.match(context.after)
        or _POINTS_BACK.search(f"{rest} {context.following}")
        or _FORMER_OR_LATTER.search(context.later)
        or (_REFERS_BACK.match(context.following) and _PAIR_OF_VALUES.search(context.following))
        or (speaks_of_time and _may_be_events(found, language))
    )


def mentions(found: Candidate, language: str) -> list[re.Pattern[str]]:
    """For each item, what finds it again in any form."""
    lemmas = (phrase_item(item, found.pos, language).lemma for item in found.items)
    return [
        re.compile(rf"(?i)\b(?:{re.escape(item)}|{re.escape(lemma)})\w{{0,3}}\b")
        for item, lemma in zip(found.items, lemmas, strict=True)
    ]


def _are_labels_or_data(items: Words) -> bool:
    """Letters, two ordinals, or a list of numbers. Two numbers are a phrase: "two or three"."""
    if all(len(item) == 1 for item in items):
        return True
    if len(items) == 2:
        return all(map(_ORDINAL.fullmatch, items))
    return all(item in valued_words().numbers for item in items)


def _is_taken_up(found: Candidate, language: str) -> bool:
    """The text goes on with the first item by itself: "… queen and king. The queen costs less"."""
    ahead = f"{found.context.after} {found.context.following}"
    first, *others = mentions(found, language)
    mention = first.search(ahead)
    if not mention or is_function_word(found.items[0], language):
        return False
    so_far = " ".join([ahead[: mention.end()], *ahead[mention.end() :].split()[:_APART]])
    return not any(other.search(so_far) for other in others)


def puts_women_first(found: Candidate) -> bool:
    """Writers choose "she or he" because it is the less usual order."""
    first, second, *_ = found.items
    return bool(_FEMALE.fullmatch(first) and _MALE.fullmatch(second))


def is_plain(found: Candidate, language: str, set_phrases_after: int, is_idiom: bool) -> bool:
    """Whether nothing could line up with the items, and they are no name, quotation or events.

    `set_phrases_after` counts the well-known pairs of the next sentence, which need no reason for
    their order. An idiom is never turned round, as events would be. The signs
    are English ones, so nothing is plain in another language.
    """
    context = found.context
    bare = context.rest.replace(",", "", 1) if _has_opening(context) else context.rest
    # After "is", it may be a wording.
    is_wording = re.search(r"\b(?:is|was|read) $", context.before) and context.after == "."
    is_an_enumeration = len(found.items) > 2 and re.search(
        r"\b(?:are|were|be|as) $", context.before
    )
    is_tied_back = _REFERS_BACK.search(context.before) or context.previous.endswith(":")
    return language == ENGLISH and not (
        not is_own_prose(found)
        or is_wording
        or is_an_enumeration
        or _may_be_two_clauses(context)
        or may_be_meant(found)
        or not _PLAIN.fullmatch(bare)
        or not any(map(str.isalpha, context.rest))
        or _has_own_capitals(found)
        or _JOINT.search(context.rest)
        or _has_values(context.rest)
        or _PICKS_BY_PLACE.search(context.rest)
        or (_may_be_events(found, language) and (found.pos == "VERB" or not is_idiom))
        or _could_line_up(context.following, set_phrases_after)
        or (is_tied_back and _could_line_up(context.previous, 0))
    )


def _may_be_two_clauses(context: Context) -> bool:
    """A verb stands before the items, and another just after: "We met the men and women left"."""
    before, after = context.before.lower().split(), re.findall(r"\w+", context.after[:40].lower())
    words = [*before, *takewhile(lambda word: word not in _NO_PREDICATE, after[:2])]
    are_verbs = tag_chances(words, "VERB") + tag_chances(words, "AUX") > 0.5
    return bool(are_verbs[: len(before)].any() and are_verbs[len(before) :].any())


def _has_opening(context: Context) -> bool:
    """As in "In the end, …", or where the items are the opening themselves."""
    return "," in context.before or (not context.before and context.after.startswith(","))


def _has_values(text: str) -> bool:
    """Two or more figures, names or pieces of code."""
    capitalised = _CAPITALISED.findall(text) if not text.isupper() else []
    names = sum(not _is_ordinary(word) for word in capitalised)
    return max(names, len(re.findall(_FIGURE, text)), text.count("…")) > 1


def _is_ordinary(word: str) -> bool:
    return is_function_word(word.lower(), ENGLISH) or is_usually_lower_case(word.lower())


def _could_line_up(neighbour: str, set_phrases: int) -> bool:
    """With the items of the sentence beside it."""
    is_about_them = _REFERS_BACK.search(neighbour) or _SAID_OF_SEVERAL.search(neighbour)
    has_pair = len(_JOINT.findall(neighbour)) > (0 if is_about_them else set_phrases)
    if _PICKS_BY_PLACE.search(neighbour) or neighbour.startswith(("One ", "(")):
        return True
    has_parts = re.search(r"[,;:]" if is_about_them else r"[;:] |\bwh(?:ile|ereas)\b", neighbour)
    return bool(has_pair or has_parts or _has_values(neighbour))


def _is_cited(found: Candidate) -> bool:
    """They are quoted as no dialogue is, or are introduced as words."""
    before, after = found.context.before, found.context.after
    is_in_marks = before.endswith(tuple("\"'“‘„«`")) and re.match(r"[.,]?[\"'”’»]", after)
    is_woven_in = re.search(r'\w [“"][^“”"]*\Z', before)  # it says that “…
    is_introduced = re.search(r"(?i)\b(?:phrase|expression|idiom|words|write|say) $", before)
    # A linguist's star, which nothing closes, marks an example of what is not said.
    is_starred = re.search(r"(?<!\S)\*(?:\w|$)", before) and found.sentence.text.count("*") == 1
    return bool(is_in_marks or is_woven_in or is_introduced or is_starred)


def _is_title(found: Candidate) -> bool:
    """Ordinary words with capitals, in a sentence: "the Development and Research Office"."""
    is_sentence = found.context.after.rstrip("\"'”’)").endswith((".", "?", "!"))
    are_names = found.pos == "PROPN" and not all(map(is_usually_lower_case, found.items))
    return (
        all(map(str.istitle, found.written))
        and found.setting == "body"
        and is_sentence
        and not are_names
    )


def _has_one_name(found: Candidate) -> bool:
    """Only one of two ordinary words has a capital of its own: "Southern and northern blots"."""
    if not any(map(str.isalpha, found.context.before)):
        return False
    has_capital = [written.istitle() and len(written) > 1 for written in found.written]
    return sum(has_capital) == 1 and lower_case_words().often.issuperset(found.items)


def _has_own_capitals(found: Candidate) -> bool:
    """Any but a sentence's first may belong to a name, as may one on the next word."""
    before, after = found.context.before, found.context.after
    phrase = " ".join([*found.written, *after.split()[:1] * after.startswith(" ")])
    if f"{before}{phrase}{after}".isupper():
        return False
    own = phrase if any(map(str.isalpha, before)) else phrase[1:]
    return found.pos == "PROPN" or any(word not in ("I", word.lower()) for word in own.split())


def _is_in_quotation_marks(paragraph: str) -> bool:
    """`paragraph` ends where the items start. An apostrophe closes nothing."""
    marks = re.sub(r"(?<=\w)['’](?=\w)", "", paragraph)
    marks = re.sub(r"(?<![^\s(—])['`](?=\w|\Z)", "‘", marks).replace("'", "’")
    is_open = (
        marks.rfind(opening) > marks.rfind(closing) for opening, closing in ("“”", "‘’", "«»")
    )
    return marks.count('"') % 2 == 1 or any(is_open)


def _may_be_events(found: Candidate, language: str) -> bool:
    """Verbs, and words such as "fall and rise" or "off and on", tell what happened first."""
    if found.pos == "VERB" or language != ENGLISH:
        return found.pos == "VERB"
    heads = [item.split()[-1] for item in found.items]
    chances = tag_chances(heads, "VERB")
    return all(
        chance >= _LIKELY_VERB or _EVENT.fullmatch(head)
        for head, chance in zip(heads, chances, strict=True)
    )
