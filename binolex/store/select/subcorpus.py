"""The documents that a selection stands for, at the moment of one question."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, reduce
from itertools import chain
from operator import or_

from binolex.errors import RequestError
from binolex.records import Coverage, Value
from binolex.store.file.connection import numbers
from binolex.store.select.conditions import compared
from binolex.store.select.corpora import Corpus, all_corpora, chosen_corpora, document_conditions
from binolex.store.select.groups import Group, documents_where, is_among
from binolex.store.select.metadata import documents_by_value
from binolex.store.select.selection import Selection

_LACKING = {
    Coverage.AND_PAIRS: "was never searched for binomials (raw text not in English needs spaCy)",
    Coverage.OTHER_PAIRS: 'has at most "and" between plain words',
    Coverage.ADJECTIVE_PAIRS: (
        "was not searched for adjectives (English needs to be ingested again)"
    ),
    Coverage.COMMON_PHRASES: (
        "was not searched for phrases and lists (it needs to be ingested again)"
    ),
    Coverage.RARE_PAIRS: "has been abridged",
    Coverage.PAIR_SENTENCES: "has only counts, and no sentences",
}


class Subcorpus:
    """Text that lacks what the question `needs` is left out, of counts and of sizes alike.

    A document that several corpora hold is one document, with the metadata of all its copies.
    """

    def __init__(
        self, selection: Selection, corpora: Sequence[Corpus], needs: Coverage = Coverage.NOTHING
    ) -> None:
        self.selection, self.store, self.corpora = selection, selection.store, corpora
        self.needs = needs
        self.names = [corpus.name for corpus in corpora]
        self.in_corpora = f"+corpus_id IN {numbers(corpus.id for corpus in corpora)}"

    @property
    def language(self) -> str:
        return self.corpora[0].language

    @property
    def is_ngrams(self) -> bool:
        return any(corpus.kind == "ngrams" for corpus in self.corpora)

    @property
    def is_whole(self) -> bool:
        return not (self._copies or self.lacking or self.selection.is_narrowed)

    @cached_property
    def lacking(self) -> list[int]:
        """The sources that do not hold what is needed."""
        sql = f"SELECT id FROM sources WHERE {self.in_corpora} AND holds & ?1 != ?1"
        return self.store.column(sql, [int(self.needs)]) if self.needs else []

    @property
    def missing(self) -> Coverage:
        """The part of what is needed that some source does not hold."""
        held = self.store.column(f"SELECT DISTINCT holds FROM sources WHERE {self.in_corpora}")
        return Coverage(reduce(or_, (int(self.needs) & ~own for own in held), 0))

    def all_hold(self, wanted: Coverage) -> bool:
        """Whether every counted source has this coverage."""
        sql = f"""SELECT 1 FROM sources WHERE {self.in_corpora}
            AND holds & ?1 = ?1 AND holds & ?2 != ?2"""
        return not self.store.value(sql, [int(self.needs), int(wanted)])

    @cached_property
    def with_copies(self) -> str:
        """SQL, over corpus_id and document_id, for every copy of the selected documents."""
        if not self.selection.is_narrowed or self.is_ngrams:
            return self.in_corpora
        tests = [self.in_corpora]
        if excluded := self.selection.excluded:
            copies = {copy for copy, original in self._copies.items() if original in excluded}
            tests.append(f"NOT {is_among(excluded | copies)}")
        for condition in document_conditions(self.selection):
            by_value = documents_by_value(self.store, self.corpora, condition.key)
            named = self._originals(chain(*(by_value[v] for v in condition.named(by_value))))
            named |= {copy for copy, original in self._copies.items() if original in named}
            tests.append(f"{'NOT ' * condition.excludes}{is_among(named)}")
        return " AND ".join(tests)

    @cached_property
    def selected(self) -> str:
        """SQL for the selected documents, once each, even those that lack what is needed."""
        return f"{self.with_copies} AND +document_id NOT IN {numbers(self._copies)}"

    @cached_property
    def condition(self) -> str:
        """SQL that holds for rows whose corpus_id, source_id and document_id are counted."""
        return f"{self.selected} AND source_id NOT IN {numbers(self.lacking)}"

    def document_ids(self) -> set[int] | None:
        """The ids of every copy of the selected documents. None if there are no conditions."""
        sql = f"SELECT document_id FROM document_sizes WHERE {self.with_copies}"
        return set(self.store.column(sql)) if self.selection.conditions else None

    def count_documents(self, at_most: int) -> int:
        sql = f"SELECT stands_for FROM document_sizes WHERE {self.condition} LIMIT ?"
        return min(sum(self.store.column(sql, [at_most])), at_most)

    @cached_property
    def words(self) -> int:
        sql = f"SELECT coalesce(sum(words), 0) FROM document_sizes WHERE {self.condition}"
        return int(self.store.value(sql))

    @cached_property
    def everything(self) -> Group:
        return documents_where(self.store, self.condition)

    def groups(self, key: str, rounded: Callable[[Value], Value] = lambda v: v) -> list[Group]:
        """For each value, the documents that a condition on it picks. Last, those with none."""
        sizes = self.everything.sizes
        members: dict[Value, set[int]] = defaultdict(set)
        spellings: dict[Value, Counter[Value]] = defaultdict(Counter)
        for value, documents in documents_by_value(self.store, self.corpora, key).items():
            if counted := self._originals(documents) & sizes.keys():
                members[same := compared(rounded(value))].update(counted)
                spellings[same][rounded(value)] += len(counted)
        groups = [
            (max(sorted(spellings[same]), key=spellings[same].__getitem__), members[same])
            for same in sorted(members, key=lambda same: (isinstance(same, str), same))
        ]
        rest = sizes.keys() - set[int]().union(*members.values())
        return [
            self.everything.part(value, documents)
            for value, documents in [*groups, (None, rest)]
            if documents
        ]

    def _originals(self, documents: Iterable[int]) -> set[int]:
        """The documents, with each copy replaced by the copy that is counted."""
        found = set(documents)
        copies = self._copies.keys() & found
        found -= copies
        found.update(self._copies[copy] for copy in copies)
        return found

    @cached_property
    def _copies(self) -> dict[int, int]:
        """Maps each further copy of a document to the one that is counted, which is the fullest."""
        if len(self.corpora) < 2:
            return {}
        rows = self.store.rows(
            f"""SELECT digest, source_id, is_partial, place, documents.id
            FROM (SELECT id, digest, is_partial, holds FROM sources WHERE {self.in_corpora}
                AND digest IN (SELECT digest FROM sources GROUP BY digest HAVING count(*) > 1)
            ) AS copies CROSS JOIN documents ON source_id = copies.id
            ORDER BY holds & ?1 != ?1, is_partial, holds DESC, copies.id""",
            [int(self.needs)],
        )
        copies, originals, whole_in = {}, dict[tuple[str, int], int](), dict[str, int]()
        for digest, source, is_partial, place, document in rows:
            # A file that was read with other options may have other documents.
            is_surplus = whole_in.get(digest, source) != source
            if is_surplus or (digest, place) in originals:
                copies[document] = originals.get((digest, place)) or originals[digest, 0]
            else:
                originals[digest, place] = document
            if not is_partial:
                whole_in.setdefault(digest, source)
        return copies


def why_lacking(missing: Coverage) -> str:
    return ", or ".join(reason for part, reason in _LACKING.items() if part in missing)


def pooled(selection: Selection, needs: Coverage = Coverage.NOTHING) -> Subcorpus:
    """The chosen corpora as one subcorpus. It refuses a mix of languages, or of n-grams.

    It reads no document, so the result may be empty. `subcorpus_of` also refuses that.
    """
    corpora, store = chosen_corpora(selection), selection.store
    if not corpora:
        others = ", ".join(corpus.name for corpus in all_corpora(store))
        hint = f" N-grams ({others}) are used only by name." if others else ""
        raise RequestError(
            f"{store.path} holds no text yet. Add some.{hint}",
            see="select()" if others else "ingest()",
        )
    subcorpus = Subcorpus(selection, corpora, needs)
    listed = ", ".join(f"{corpus.name} ({corpus.language}, {corpus.kind})" for corpus in corpora)
    if len({corpus.language for corpus in corpora}) > 1:
        raise RequestError(f"Languages are never pooled: {listed}. Choose one.", see="select()")
    if len(corpora) > 1 and subcorpus.is_ngrams:
        raise RequestError(f"N-grams are never pooled: {listed}. Choose one.", see="select()")
    return subcorpus


def require_documents(subcorpus: Subcorpus) -> Subcorpus:
    """Raises an error that says why, if no document is both selected and fit to count."""
    may_be_empty = subcorpus.selection.conditions or subcorpus.lacking
    if not may_be_empty or subcorpus.count_documents(at_most=1):
        return subcorpus
    names, conditions = ", ".join(subcorpus.names), " and ".join(subcorpus.selection.conditions)
    if subcorpus.store.value(f"SELECT 1 FROM document_sizes WHERE {subcorpus.selected}"):
        if subcorpus.store.is_starter and Coverage.PAIR_SENTENCES in subcorpus.needs:
            raise RequestError(
                "The starter has only counts, and no sentences. Ask the bundled sample, or text of "
                "your own.",
                see="open_sample()",
            )
        asked = f"{names} where {conditions}" if conditions else names
        raise RequestError(
            f"{asked} {why_lacking(subcorpus.missing)}. Ingest text that has what this needs.",
            see="ingest()",
        )
    raise RequestError(
        f"No document of {names} has {conditions}. Check the values.", see="group_sizes()"
    )


def subcorpus_of(selection: Selection, needs: Coverage = Coverage.NOTHING) -> Subcorpus:
    return require_documents(pooled(selection, needs))


def text_subcorpus(selection: Selection) -> Subcorpus:
    return subcorpus_of(selection, Coverage.PAIR_SENTENCES)


def held_subcorpus(selection: Selection) -> Subcorpus:
    """For a job that treats each corpus by itself, and so may mix languages and n-grams."""
    is_narrowed = selection.corpora or selection.conditions
    corpora = chosen_corpora(selection) if is_narrowed else all_corpora(selection.store)
    subcorpus = Subcorpus(selection, corpora)
    if selection.conditions and subcorpus.is_ngrams:
        raise RequestError("N-grams have no documents to choose from. Leave out the conditions.")
    return require_documents(subcorpus)


def shared_documents(one: Subcorpus, two: Subcorpus) -> list[Group]:
    """The documents that both subcorpora have, perhaps as copies: a group of ids for each side."""
    if one.store is two.store and one.names == two.names:
        ids = one.everything.sizes.keys() & two.everything.sizes.keys()
        return [side.everything.part(None, ids) for side in (one, two)]
    sql = """SELECT (SELECT digest FROM sources WHERE id = source_id) || ' ' || place, document_id
        FROM document_sizes WHERE """
    found = [dict(side.store.rows(sql + side.condition)) for side in (one, two)]
    both = found[0].keys() & found[1].keys()
    return [
        side.everything.part(None, map(ids.__getitem__, both))
        for side, ids in zip((one, two), found, strict=True)
    ]
