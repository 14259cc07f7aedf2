"""The findings of one draft: where each stands, what it says, and the edits that would mend it."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from binolex.checking.candidates import candidates
from binolex.checking.context import Candidate
from binolex.checking.drafts.reading import Draft
from binolex.checking.fixes import Edit, edits_for
from binolex.checking.ignores import ignored_lines
from binolex.checking.rules import Rules
from binolex.checking.style import Style
from binolex.checking.usage import Consultant, Question
from binolex.checking.verdict import Rule, Verdict
from binolex.corpus.extraction.extractor import Extractor
from binolex.counts.text import Arrangement
from binolex.records import Span, Words
from binolex.text.languages import ENGLISH
from binolex.text.vocabulary import lower_case_words


@dataclass(frozen=True)
class Finding:
    """A place where a draft goes against a settled order, with the counts of both orders.

    Under the rule "consistency", the counts are of the draft itself.
    """

    file: str
    line: int  # in a Word file, the paragraph
    column: int
    found: str
    usual: str
    count_usual: int
    count_found: int
    documents_usual: int
    end_line: int
    end_column: int  # of its last character
    rule: Rule
    fixable: bool
    fixed: bool = False
    message: str = ""


class Slip(NamedTuple):
    finding: Finding
    span: Span  # in the draft's source
    edits: list[Edit]  # none if it is left to the writer
    usual: Question


class Reviewed(NamedTuple):
    binomials: int  # the pairs and lists that the detector found, and any others that are slips
    slips: list[Slip]


def review(draft: Draft, name: str, consultant: Consultant, style: Style) -> Reviewed:
    parser = "detector" if consultant.language == ENGLISH else "spacy"
    found = candidates(draft.prose, Extractor(consultant.language, parser, assumed=True))
    rules = Rules(found, draft.embedded, consultant, style)
    ignored, slips = ignored_lines(draft), []
    for verdict in _without_overlaps(list(rules.verdicts())):
        start, end = _whole(verdict.found)
        if ignored.isdisjoint([draft.place(start)[0], draft.place(end - 1)[0]]):
            may_be_fixed = draft.encoding and rules.may_be_fixed(verdict)
            edits = edits_for(draft, verdict.found, verdict.order) if may_be_fixed else None
            items, role = Question.of(verdict.found)
            usual = Question(tuple(items[item] for item in verdict.order), role)
            finding = _finding(draft, name, verdict, is_fixable=bool(edits))
            slips.append(Slip(finding, (start, end), edits or [], usual))
    detected = (next((own for own in each if own.is_detected), None) for each in found.readings)
    ends = {own.spans[-1][1] for own in detected if own and own.spans[0][0] not in draft.embedded}
    return Reviewed(len(ends | {slip.span[1] for slip in slips}), slips)


def _whole(found: Candidate) -> Span:
    return found.spans[0][0], found.spans[-1][1]


def _without_overlaps(verdicts: list[Verdict]) -> list[Verdict]:
    """In the draft's order. An earlier one in the list keeps a later one from its words."""
    kept: list[Verdict] = []
    for verdict in verdicts:
        start, end = _whole(verdict.found)
        place = bisect_left(kept, start, key=lambda own: _whole(own.found)[1] - 1)
        if place == len(kept) or end <= _whole(kept[place].found)[0]:
            kept.insert(place, verdict)
    return kept


def _finding(draft: Draft, name: str, verdict: Verdict, is_fixable: bool) -> Finding:
    start, end = _whole(verdict.found)
    (line, column), (end_line, end_column) = draft.place(start), draft.place(end - 1)
    found = _wording(verdict.found, tuple(sorted(verdict.order)))
    usual = _wording(verdict.found, verdict.order)
    return Finding(
        file=name,
        line=line,
        column=column,
        found=found,
        usual=usual,
        count_usual=verdict.tally.ba,
        count_found=verdict.tally.ab,
        documents_usual=verdict.tally.documents_ba,
        end_line=end_line,
        end_column=end_column,
        rule=verdict.rule,
        fixable=is_fixable,
        message=f'"{found}" is {_explanation(draft, verdict, usual)}',
    )


def _wording(found: Candidate, order: Arrangement) -> str:
    """The items in this order, joined as the draft joins them."""
    text, shown = found.sentence.text, _shown(found)
    gaps = [text[end:start].lower() for (_, end), (start, _) in pairwise(found.places)]
    joined = "".join(shown[item] + gap for item, gap in zip(order, [*gaps, ""], strict=True))
    # An article belongs to its item, so it stays only if all have the same.
    has_frames = all(gap.endswith(" the ") for gap in gaps)
    return re.sub(r"[*_]" if has_frames else r"(?<= )(?:an?|the) (?=\S)|[*_]", "", joined)


def _shown(found: Candidate) -> Words:
    """The items with their own capitals, but none that the sentence gives them."""
    if found.sentence.text.isupper():
        return found.items
    first, *others = found.written
    is_opening = not any(map(str.isalnum, found.context.before))
    is_name = found.pos == "PROPN" or found.items[0].split()[0] not in lower_case_words().often
    if is_opening and not (is_name or all(other.istitle() for other in others)):
        first = first[0].lower() + first[1:]
    return first, *others


def _explanation(draft: Draft, verdict: Verdict, usual: str) -> str:
    tally = verdict.tally
    counts = f"{tally.ba:,} to {tally.ab:,}"
    if verdict.rule == "house style":
        return f'"{usual}" in the house style'
    if verdict.precedent:
        line, _ = draft.place(verdict.precedent.spans[0][0])
        return f'"{usual}" elsewhere in this draft ({counts}, first on line {line:,})'
    if tally.ba and not tally.documents_ba:  # as in n-grams
        return f'usually "{usual}" ({counts})'
    if tally.ba:
        documents = f"{tally.documents_ba:,} document{'' if tally.documents_ba == 1 else 's'}"
        return f'usually "{usual}" ({counts}, in {documents})'
    reason = "the order of their scale" if verdict.rule == "scale" else "the order of modifiers"
    return f'usually "{usual}" ({reason})'
