"""All that a list says of one pair."""

from dataclasses import dataclass, field

from binolex.counts.association import log_dice, mutual_information
from binolex.counts.capitals import Capitals
from binolex.counts.dispersion import Dispersion
from binolex.counts.interface import Counts
from binolex.counts.marks import Marks
from binolex.counts.phrases import Phrase
from binolex.counts.shares import Reversibility, per_million
from binolex.counts.words import WordCounts
from binolex.records import Value, WordPair, Words
from binolex.sheets.counted import in_words
from binolex.store.select.groups import Group
from binolex.text.items import as_pair
from binolex.text.stress import syllables


@dataclass(frozen=True)
class Binomial:
    """A pair in its commoner order, so `a` is the word that more often comes first.

    For a list, `a` has all but the last item, and `count_ba` is of all its other orders.
    """

    group: Value | None
    binomial: str  # in its commonest forms
    a: str
    b: str
    count_ab: int | None  # None only in n-grams: under the cutoff, or not loaded
    count_ba: int | None
    documents: int
    per_million: float | None
    dispersion: float | None  # 1 if spread as the text is, near 0 if in one place
    ratio: float | None
    low: float
    high: float
    reversibility: Reversibility
    pos: str
    status: str | None  # the user's mark
    p_ab: float | None  # the share of this order, which `low` and `high` bound
    sentences: int | None  # distinct ones, where the store knows them
    in_lists: int | None  # how many of the uses are the tail of a list, where that is known
    irreversibility: float | None  # the percentage of the uses that have this order
    form_a: str  # the two sides of `binomial`
    form_b: str
    syllables_a: int | None  # None in a language for which they are not known
    syllables_b: int | None
    # These four are for pairs of words, where the selection's word counts are known.
    frequency_a: int | None  # of the forms that the word has in this pair, anywhere in the text
    frequency_b: int | None
    mi: float | None
    log_dice: float | None
    counted: str = field(default="and", kw_only=True)  # how, so that a saved list is counted alike
    # How many of its uses fit, if it was listed for a pattern that is more than its items.
    matches: int | None = field(default=None, kw_only=True)

    @property
    def count(self) -> int:
        """Both orders together."""
        return (self.count_ab or 0) + (self.count_ba or 0)


class RowMaker:
    def __init__(self, counts: Counts) -> None:
        self._counts, store = counts, counts.subcorpus.store
        self._marks = Marks(store, counts.language)
        self._capitals = Capitals(store, counts.language)

    def row(
        self, phrase: Phrase, group: Group, dispersion: Dispersion, frequencies: WordCounts | None
    ) -> Binomial:
        counts, phrase = self._counts, self._counts.commoner_first(phrase)
        tally, uses, forms = counts.tally(phrase, group), phrase.uses, phrase.commonest_forms()
        pos, sides = phrase.pos, as_pair(forms)
        a, b = phrase.items if counts.selection.counted.items == "words" else sides
        (count_ab, count_ba), (low, high) = tally.shown, tally.interval
        tails = [use.in_lists for use in uses]
        one, two = _frequencies(phrase, frequencies) if frequencies else (None, None)
        shown = self._shown(forms, pos)
        is_compared = tally.total and count_ba is not None
        return Binomial(
            group=group.value,
            binomial=counts.joiner.join(shown),
            a=a,
            b=b,
            count_ab=count_ab,
            count_ba=count_ba,
            documents=tally.documents,
            per_million=per_million(tally.total, group.words),
            dispersion=dispersion.of(uses) if group.words else None,
            ratio=tally.ba / tally.ab if tally.ab and is_compared else None,
            low=low,
            high=high,
            reversibility=tally.reversibility,
            pos=pos,
            status=self._marks.status(forms, phrase.items),
            p_ab=tally.share if tally.total else None,
            sentences=tally.sentences,
            in_lists=None if None in tails else sum(filter(None, tails)),
            irreversibility=100 * tally.ab / tally.total if is_compared else None,
            form_a=shown[0],
            form_b=shown[1],
            syllables_a=syllables(sides[0], counts.language),
            syllables_b=syllables(sides[1], counts.language),
            frequency_a=one,
            frequency_b=two,
            mi=float(mutual_information(tally.total, one, two, group.words))
            if one and two
            else None,
            counted=in_words(counts.selection),
            log_dice=float(log_dice(tally.total, one, two)) if one and two else None,
        )

    def _shown(self, forms: Words, pos: str) -> WordPair:
        """The two sides with their usual capitals.

        `order` reads two capitalised words as names if those are commoner. Such a pair stays in
        lower case, so that typing a row's words gives the row's counts.
        """
        shown, counted = self._capitals.of_forms(forms, pos), self._counts.selection.counted
        if counted.items == "words" and not (counted.names or any(map(str.islower, shown))):
            (known,) = self._counts.finder.identify([forms])
            return as_pair(forms) if known.other_uses > known.plain_uses else shown
        return shown


def _frequencies(phrase: Phrase, frequencies: WordCounts) -> tuple[int | None, int | None]:
    """A word that the tokeniser splits has no count of its own, and so none is known."""
    sides = (
        frequencies.counts(list(set(forms))) for forms in zip(*phrase.spellings(), strict=True)
    )
    one, two = (sum(filter(None, counts)) if all(counts) else None for counts in sides)
    return one, two
