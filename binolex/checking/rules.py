"""Puts a draft's candidates to each rule. docs/checking.md gives the rules."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from binolex.checking import meaning, settled
from binolex.checking.adjective_order import against_ranks, is_beyond_doubt
from binolex.checking.candidates import Candidates
from binolex.checking.consistency import inconsistent
from binolex.checking.context import Candidate
from binolex.checking.drafts.embedded import Embedded
from binolex.checking.house import HouseOrders
from binolex.checking.style import Style
from binolex.checking.usage import Consultant, Usage
from binolex.checking.verdict import Verdict
from binolex.counts.shares import Tally
from binolex.records import ADJECTIVES, Words
from binolex.text.languages import ENGLISH

_USES_OF_AN_IDIOM = 100


class Rules:
    """As they apply to one draft."""

    def __init__(
        self, found: Candidates, embedded: Embedded, consultant: Consultant, style: Style
    ) -> None:
        self._found, self._embedded = found, embedded
        self._consultant, self._style, self._language = consultant, style, consultant.language
        self._allowed = HouseOrders(style.allow, self._language)
        self._required = HouseOrders(style.require, self._language)
        unbound = [own for readings in found.readings for own in readings if not own.is_bound]
        self._known = consultant.known([*unbound, *found.modifiers])
        self._joined = [own for own in map(self._best_reading, found.readings) if own]
        self._set_phrases = Counter(
            own.sentence.number
            for own in self._joined
            if own in self._known and self._known[own].uses >= settled.USES_OF_A_SET_PHRASE
        )

    def verdicts(self) -> Iterator[Verdict]:
        """Of two on the same words, the earlier stands."""
        yield from (own for own in self._against_the_house() if self._is_prose(own.found))
        slips = list(filter(None, map(self._against_the_language, self._joined)))
        # An order that is a slip sets no precedent, however often the draft has it.
        wrong = {verdict.found.items for verdict in slips}
        terms = [own for own in self._joined if own.is_free and own.items not in wrong]
        strays = inconsistent(
            terms, self._is_the_writers, self._share_in_use, self._language, self._style.strictness
        )
        modifiers = (
            against_ranks(own, self._known.get(own), self._style.strictness)
            for own in self._found.modifiers
        )
        for verdict in filter(None, (*slips, *modifiers, *strays)):
            if self._is_the_writers(verdict.found) and not self._is_excused(verdict.found):
                yield verdict

    def may_be_fixed(self, verdict: Verdict) -> bool:
        """Whether the new order can change no meaning."""
        found, tally = verdict.found, verdict.tally
        if found.role == ADJECTIVES:
            return found.is_free and is_beyond_doubt(verdict) and meaning.is_own_prose(found)
        if found.items in self._in_labels or not found.is_free:
            return False
        # A list in an order that others have too may state a fact: "stored as blue, green and red".
        if meaning.is_meant(found, self._language) or (len(found.items) > 2 and tally.ab):
            return False
        is_idiom = not tally.ab and tally.ba >= _USES_OF_AN_IDIOM
        set_phrases_after = self._set_phrases[found.sentence.number + 1]
        return meaning.is_plain(found, self._language, set_phrases_after, is_idiom)

    @cached_property
    def _in_labels(self) -> set[Words]:
        """The text may refer to a heading by its words."""
        return {own.items for own in self._joined if own.setting == "label"}

    def _best_reading(self, readings: list[Candidate]) -> Candidate | None:
        """The longest that is known: "black pepper and salt" is judged whole, if it can be."""
        unbound = [own for own in readings if not own.is_bound]
        known = (own for own in unbound if own in self._known or self._is_in_a_table(own))
        return next(known, None) or next((own for own in unbound if own.is_free), None)

    def _is_in_a_table(self, found: Candidate) -> bool:
        is_english = self._language == ENGLISH
        return is_english and bool(settled.wordings_of(found) or settled.scale_in(found, ENGLISH))

    def _against_the_house(self) -> Iterator[Verdict]:
        if not self._style.require:
            return
        read = (own for readings in self._found.readings for own in readings)
        literal = (own for one in self._found.sentences for own in self._required.readings(one))
        for found in (*read, *literal):
            orders = self._required.of(found)
            if orders and not (self._required.has(found) or self._allowed.has(found)):
                usage = self._usage(found)
                tally = usage.tally if usage and usage.order == orders[0] else Tally()
                yield Verdict(found, "house style", orders[0], tally)

    def _against_the_language(self, found: Candidate) -> Verdict | None:
        """The store's counts speak first, then the table of set phrases, and last a scale."""
        known, strictness = self._known.get(found), self._style.strictness
        if known and not known.usage:  # the draft has the store's own order
            return None
        if meaning.puts_women_first(found):
            return None
        scale = settled.scale_in(found, self._language)
        if scale and settled.is_free_to_choose(scale):
            return None
        if known and known.usage:
            verdict = settled.against_usage(found, known.usage, self._consultant, strictness)
            if verdict:
                return verdict
        is_well_counted = known and known.uses >= settled.USES_OF_A_SET_PHRASE and found.is_detected
        if self._language == ENGLISH and not is_well_counted:
            verdict = settled.against_wording(found, self._consultant, strictness)
            if verdict:
                return verdict
        return settled.off_scale(found, scale)

    def _share_in_use(self, found: Candidate) -> float | None:
        """Of the draft's order, if the store has the items often enough to tell."""
        known = self._known.get(found)
        if known is None or known.uses < settled.USES_OF_A_SET_PHRASE:
            return None
        return known.in_order / known.uses

    def _usage(self, found: Candidate) -> Usage | None:
        return self._known[found].usage if found in self._known else None

    def _is_prose(self, found: Candidate) -> bool:
        return not any(start in self._embedded for start, _ in found.spans)

    def _is_the_writers(self, found: Candidate) -> bool:
        return self._is_prose(found) and not meaning.is_quoted(found)

    def _is_excused(self, found: Candidate) -> bool:
        return (
            self._allowed.has(found)
            or self._required.has(found)
            or self._consultant.is_marked_free(found.items)
            or (found.role != ADJECTIVES and meaning.is_meant(found, self._language))
        )
