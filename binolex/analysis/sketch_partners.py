"""The relation and_or of a sketch, which is read off the counted pairs and so knows their order."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from binolex.counts.capitals import Capitals
from binolex.counts.phrases import Phrase
from binolex.counts.relations import Headword
from binolex.counts.selecting import counts_in
from binolex.store.read import coordinations, words
from binolex.store.read.coordinations import CountedHit, StoredType
from binolex.store.read.totals import type_totals
from binolex.store.select.selection import Counted
from binolex.store.select.subcorpus import Subcorpus, pooled
from binolex.text.spelling import fold

AND_OR = "and_or"
_ROLES = ("and", "or")


class Partners:
    """The words of its own part of speech that "and" or "or" joins to a headword."""

    def __init__(self, subcorpus: Subcorpus, headword: Headword) -> None:
        self._subcorpus, store = subcorpus, subcorpus.store
        self._lemma = fold(headword.lemma, subcorpus.language)
        tags = (headword.pos,) if headword.pos else ()
        selections = {
            role: subcorpus.selection.counting("lemma", Counted(role, pos=tags)) for role in _ROLES
        }
        self._counts = {
            role: counts_in(pooled(own, subcorpus.needs)) for role, own in selections.items()
        }
        used, times = type_totals(store, subcorpus.everything, [self._lemma])
        totals = dict(zip(used.tolist(), times.tolist(), strict=True))
        self._types: dict[str, dict[str, list[StoredType]]] = defaultdict(lambda: defaultdict(list))
        self.counts = Counter[str]()
        for role, counts in self._counts.items():
            for own in coordinations.types_touching(store, [self._lemma], counts.counted_types):
                if own.id in totals:
                    first, second = own.lemmas
                    partner = second if first == self._lemma else first
                    self._types[partner][role].append(own)
                    self.counts[partner] += totals[own.id]
        for form in words.forms_of(store, headword.lemma):  # as in "sharp or sharper"
            del self.counts[form]

    def usual_orders(self, partners: Iterable[str]) -> dict[str, tuple[str, float | None]]:
        """Each in its commoner order and with its commoner conjunction, and that order's share."""
        capitals, found = Capitals(self._subcorpus.store, self._subcorpus.language), {}
        for partner in partners:
            uses = {
                role: list(coordinations.uses(self._subcorpus, types))
                for role, types in self._types[partner].items()
            }
            counts = self._counts[max(uses, key=lambda role: sum(use.times for use in uses[role]))]
            phrase = counts.commoner_first(
                Phrase.of((self._lemma, partner), uses[counts.role], "lemma")
            )
            wording = counts.joiner.join(capitals.of_phrase(phrase))
            found[partner] = wording, counts.tally(phrase).share
        return dict(found)

    def hits(self, partner: str | None) -> list[CountedHit]:
        chosen = list(self.counts) if partner is None else [partner]
        types = [own for name in chosen for listed in self._types[name].values() for own in listed]
        return coordinations.hits(self._subcorpus, types)
