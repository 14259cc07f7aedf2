"""Choose a sentence for each of the starter's phrases, for binolex/data/examples.zip."""

import argparse
import json
import re
from collections import Counter

from texts import quotable

import binolex
from binolex.analysis.example import example_key
from binolex.analysis.good_examples import Candidate, fault_measure
from binolex.bundled import save_table
from binolex.records import Shape
from binolex.store.read import coordinations
from binolex.store.read.coordinations import StoredType
from binolex.store.read.sentences import sentences_numbered
from binolex.store.select.subcorpus import pooled

MOST_READ, MOST_FAULTS, LONGEST = 150, 12, 130  # the last in characters
OLDER, IN_A_FRAME = 2.5, 3  # what each adds to the faults
MOST_EXAMPLES = 28_000
# Old books have slurs and killings in sentences about anything.
UNFIT = re.compile(
    r"""(?ix)\b(nigg|negr[oe]|dark(y|ie|ey)|savage|squaw|coolie|chinam[ae]n|jew(s|ess)?\b|indian|injun
    |redskin|kaffir|hottentot|mulatto|half-breed|g[iy]ps[yi]|oriental|heathen|whore|slut|cripple|idiot
    |rap(e|ed|ing)\b|kill|murder|slaughter|dead|corpse|suicid)"""
)


def credits(store: binolex.Store) -> dict[int, tuple[str, bool]]:
    """For each document that may be quoted, how to name it, and whether it is older."""
    found = {}
    for number, name, file, author, period in store.rows(
        """SELECT documents.id, documents.name, sources.name,
            (SELECT value FROM document_fields WHERE (document_id, key) = (documents.id, 'author')),
            (SELECT value FROM document_fields WHERE (document_id, key) = (documents.id, 'period'))
        FROM documents JOIN sources ON sources.id = source_id"""
    ):
        if source := quotable(file, name):
            # CC BY asks for the author, or else for the work.
            work = author or name.partition(": ")[2] if "BY" in source.terms else None
            credit = ", ".join(filter(None, [source.credit, work])) or name
            found[number] = credit, period == "older"
    return found


def examples(store: binolex.Store, starter: binolex.Store) -> dict[str, tuple[str, str]]:
    credited = credits(store)
    kept = starter.rows(
        """SELECT lemmas, role, sum(count) FROM spelled_types JOIN uses USING (type_id)
        GROUP BY lemmas, role ORDER BY 3 DESC"""
    )
    found = {}
    for joined, role, _ in list(kept):
        lemmas = tuple(joined.split("\t"))
        types = coordinations.types_of(store, [lemmas], coordinations.role_sql(store, role))
        types = {own.id: own for own in types if own.lemmas == lemmas}
        if len(found) < MOST_EXAMPLES and (best := best_example(store, types, credited)):
            found[example_key(lemmas, role)] = best
    return found


def best_example(
    store: binolex.Store, types: dict[int, StoredType], credited: dict[int, tuple[str, bool]]
) -> tuple[str, str] | None:
    uses = list(
        store.rows(
            """SELECT type_id, document_id, sentence_id, char_start, char_end FROM uses
            WHERE type_id IN (SELECT value FROM json_each(?)) AND count AND in_list IS NOT 1""",
            [json.dumps(list(types))],
        )
    )
    spellings = Counter(types[use[0]].forms for use in uses)
    usual = max(spellings, key=spellings.__getitem__, default=())
    usable = [use for use in uses if use[1] in credited and types[use[0]].forms == usual]
    usable = sorted(usable, key=lambda use: credited[use[1]][1])[:MOST_READ]
    sentences = sentences_numbered(store, [use[2] for use in usable])
    options = {
        candidate: (types[own].shape == Shape.FRAMED, *credited[document])
        for own, document, sentence, start, end in usable
        if is_fit(candidate := Candidate.of(sentences[sentence].text, start, end))
    }
    if not options:
        return None
    faults = fault_measure(pooled(store.select()), list(options))
    cost, sentence, credit = min(
        (faults(candidate) + OLDER * is_older + IN_A_FRAME * is_framed, "".join(candidate), credit)
        for candidate, (is_framed, credit, is_older) in options.items()
    )
    return (sentence, credit) if cost <= MOST_FAULTS else None


def is_fit(candidate: Candidate) -> bool:
    around = f"{candidate.left} {candidate.right}"
    return len("".join(candidate)) <= LONGEST and not UNFIT.search(around)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", help="the whole one that training/build_starter.py abridges")
    with binolex.open_store(parser.parse_args().store) as store, binolex.open_starter() as starter:
        save_table("examples", examples(store, starter))


if __name__ == "__main__":
    main()
