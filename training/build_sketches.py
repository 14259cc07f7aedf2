"""Sketch the commonest lemmas of the whole text, for binolex/data/sketches.zip."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator

import binolex
from binolex.analysis.sketch import rules_for, sketches_of
from binolex.analysis.sketch_dictionary import LEMMAS, ROWS, Entry, packed
from binolex.bundled import save_table
from binolex.counts.relations import Headword, Relations, headwords
from binolex.counts.searching import whole_text_subcorpus
from binolex.index.text import StoredText
from binolex.store.read.words import forms_of
from binolex.text.spelling import can_be_conjunct

OPEN_CLASSES = ("NOUN", "VERB", "ADJ", "ADV")
LEAST_SHARE, LEAST_TOKENS = 0.05, 200  # for a lemma's other parts of speech
TOKENS_AT_ONCE, HEADWORDS_AT_ONCE = 2_000_000, 400


def commonest(store: binolex.Store) -> Counter[Headword]:
    rows = store.rows(
        """SELECT lemma, pos, sum(count) FROM types JOIN type_counts ON type_id = id
        GROUP BY lemma, pos"""
    )
    counts = {
        Headword(lemma, pos): count
        for lemma, pos, count in rows
        if pos in OPEN_CLASSES and len(lemma) > 1 and can_be_conjunct(lemma)
    }
    by_lemma = Counter[str]()
    for (lemma, _), count in counts.items():
        by_lemma[lemma] += count
    chosen = dict(by_lemma.most_common(LEMMAS))
    return Counter(
        {
            own: count
            for own, count in counts.items()
            if own.lemma in chosen and count >= max(LEAST_SHARE * chosen[own.lemma], LEAST_TOKENS)
        }
    )


def batches(counts: Counter[Headword]) -> Iterator[list[Headword]]:
    for pos in OPEN_CLASSES:
        batch, tokens = [], 0
        for headword, count in counts.most_common():
            if headword.pos == pos:
                batch.append(headword)
                tokens += count
            if tokens >= TOKENS_AT_ONCE or len(batch) == HEADWORDS_AT_ONCE:
                yield batch
                batch, tokens = [], 0
        yield from filter(None, [batch])


def entries(text: StoredText, counts: Counter[Headword]) -> dict[str, Entry]:
    found: dict[str, Entry] = defaultdict(lambda: {"headwords": [], "sketches": {}})
    rules = rules_for(text, None)
    for batch in batches(counts):
        for sketch in sketches_of(Relations(text, rules, *batch), None):
            lemma, pos = sketch.headword
            found[lemma]["sketches"][str(pos)] = packed(sketch.best_rows(ROWS))
        print(len(found), *batch[-1], flush=True)
    for word in {form for lemma in list(found) for form in (lemma, *forms_of(text.store, lemma))}:
        if can_be_conjunct(word):
            readings = [*headwords(text, word, None), *headwords_by_tag(text, word)]
            if kept := [own for own in dict.fromkeys(readings) if own in counts]:
                found[word]["headwords"] = kept
    return found


def headwords_by_tag(text: StoredText, word: str) -> Iterator[Headword]:
    for pos in OPEN_CLASSES:
        try:
            yield headwords(text, word, pos)[0]
        except binolex.RequestError:
            continue


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", help="the whole one that training/build_starter.py abridges")
    with binolex.open_store(parser.parse_args().store) as store:
        store.room_for_text = 2 * 1024**3
        text = StoredText(whole_text_subcorpus(store.select()))
        save_table("sketches", entries(text, commonest(store)))


if __name__ == "__main__":
    main()
