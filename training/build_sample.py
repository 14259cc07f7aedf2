"""Make the bundled sample, and shrink the classes of the whole text to go with it."""

import argparse
import json
import lzma
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.sparse import csr_array
from texts import CORPORA, MODERN, QUOTABLE, Quotable, files_in, period_of, quotable
from xopen import xopen

import binolex
from binolex.arrays import Floats, pack_words, unpack_words
from binolex.corpus import sample
from binolex.store.models.records import copy_model, find_model, load_arrays, save_arrays
from binolex.store.models.states import corpus_states
from binolex.store.sharing.merge import compact

LEAST_PASSAGE = 600  # words
KNOWN_WORDS, CLASSED_WORDS = 25_000, 50_000  # with vectors, and with classes
USES_OF_A_WORD = 10  # the context classes that it is commonest in
VECTOR_STEP, WEIGHT_STEP = 0.6, 0.45  # in standard deviations
LOG_STEP = 1 / 16
LEAST_LINK = 0.001
MARKUP = re.compile(r"[{}<>|=\\]|://|__|^!|www\.")
GENRES = {
    **dict.fromkeys(("biomed", "plos"), "science"),
    **dict.fromkeys(("inaugural", "state_union"), "speech"),
    "911report": "government",
    "travel_guides": "travel",
}


def passages(documents: list[dict], words: int, rng: random.Random) -> Iterator[dict]:
    """A run of whole paragraphs from each of as many documents as the words allow."""
    rng.shuffle(documents)
    for done, document in enumerate(documents):
        if words <= 0:
            return
        wanted = max(words // (len(documents) - done), LEAST_PASSAGE)
        kept = [p.strip() for p in document["text"].split("\n\n") if not MARKUP.search(p)]
        ends = list(accumulate((len(paragraph.split()) for paragraph in kept), initial=0))
        is_short = ends[-1] < 3 * wanted  # and so is best taken whole
        start = 0 if is_short else np.searchsorted(ends, rng.randrange(ends[-1] - wanted))
        stop = len(kept) if is_short else np.searchsorted(ends, ends[start] + wanted)
        if (size := ends[min(stop, len(kept))] - ends[start]) > 0:
            words -= size
            yield document | {"text": "\n\n".join(kept[start:stop])}


def write_text(files: list[Path]) -> None:
    rng, documents = random.Random(0), defaultdict[Quotable, list[dict]](list)
    starts = tuple(source.file for source in QUOTABLE)
    for path in (path for path in files if path.name.startswith(starts)):
        with xopen(path, encoding="utf-8") as lines:
            for document in map(json.loads, lines):
                if source := quotable(path.name, document["id"]):
                    documents[source].append(document)
    with lzma.open(sample.TEXT, "wt", encoding="utf-8", preset=9 | lzma.PRESET_EXTREME) as file:
        for source in QUOTABLE:
            for passage in passages(documents[source], source.words, rng):
                described = {
                    "genre": GENRES.get(passage["genre"], passage["genre"]),
                    "period": period_of(passage),
                    "credit": source.credit or passage["author"],
                    "terms": source.terms,
                }
                print(json.dumps(passage | described, ensure_ascii=False), file=file)


def coarse(values: Floats, step: float) -> Floats:
    """With few different values, which compress well."""
    unit = step * values.std(dtype=float)
    return (np.round(values / unit) * unit + 0.0).astype(values.dtype)


def shrunk(arrays: dict) -> dict:
    small = {name: own for name, own in arrays.items() if not name.startswith("frame_")}
    small["words"] = pack_words(unpack_words(arrays["words"])[:CLASSED_WORDS])
    counts = arrays["counts"]
    small["counts"] = np.append(counts[:CLASSED_WORDS], counts[CLASSED_WORDS:].sum())
    for name in ("fine", "coarse", "member_classes", "member_shares"):
        small[name] = arrays[name][:CLASSED_WORDS]
    shares = small["member_shares"].round(2)
    shares[:, 0] = 1 - shares[:, 1:].sum(axis=1)
    small["member_shares"] = shares
    for name in ("vectors", "topics"):
        small[name] = coarse(arrays[name][:KNOWN_WORDS], VECTOR_STEP)
    for name in ("projection_inputs", "predictor_inputs", "predictor_outputs", "predictor_direct"):
        small[name] = coarse(arrays[name], WEIGHT_STEP)
    small["form_log_features"] = np.round(arrays["form_log_features"] / LOG_STEP) * LOG_STEP
    small["centres"] = np.exp(np.round(np.log(arrays["centres"] + 1e-12) / LOG_STEP) * LOG_STEP)
    return small | commonest_uses(arrays)


def commonest_uses(arrays: dict) -> dict:
    parts = (arrays[f"use_{name}"] for name in ("counts", "classes", "starts"))
    uses = csr_array(tuple(parts))[:KNOWN_WORDS].toarray()
    least = np.partition(uses, -USES_OF_A_WORD, axis=1)[:, -USES_OF_A_WORD, None]
    kept = csr_array(np.where(uses >= least, uses.round(), 0))
    return {
        "use_starts": kept.indptr,
        "use_classes": kept.indices.astype(np.int16),
        "use_counts": kept.data,
    }


def write_classes(whole: binolex.Store, folder: Path) -> None:
    """Without the lists of contexts, which are runs of words from text that may not be quoted."""
    with binolex.open_store(folder / "text.db", create=True) as store:
        sample.ingest_text(store)
        corpora = corpus_states(store, [sample.CORPUS])
    record = find_model(whole, "classes")
    arrays = shrunk(load_arrays(whole, record))
    with binolex.open_store(folder / "classes.db", create=True) as store:
        with store.writing() as connection:
            copy_model(connection, whole, replace(record, corpora=corpora), with_text=True)
            for table in ("model_arrays", "context_class_members"):
                connection.execute(f"DELETE FROM {table}")
            connection.execute(
                "DELETE FROM word_class_members WHERE word NOT IN (SELECT value FROM json_each(?))",
                [json.dumps(unpack_words(arrays["words"])[:KNOWN_WORDS])],
            )
            connection.execute("UPDATE word_class_members SET membership = round(membership, 2)")
            connection.execute(
                "DELETE FROM class_links WHERE max(p_word_given_context, p_context_given_word) < ?",
                [LEAST_LINK],
            )
            connection.execute(
                """UPDATE class_links SET p_word_given_context = round(p_word_given_context, 4),
                p_context_given_word = round(p_context_given_word, 4)"""
            )
            save_arrays(connection, record, arrays)
        compact(store)
    content = (folder / "classes.db").read_bytes()
    sample.CLASSES.write_bytes(lzma.compress(content, preset=9 | lzma.PRESET_EXTREME))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("modern", type=Path)
    parser.add_argument("store", help="the whole one that training/build_starter.py abridges")
    args = parser.parse_args()
    write_text(files_in(args.corpora, CORPORA) + files_in(args.modern, MODERN))
    with binolex.open_store(args.store) as whole, TemporaryDirectory() as folder:
        write_classes(whole, Path(folder))


if __name__ == "__main__":
    main()
