"""Makes batches for the store. This is a worker's whole job."""

from dataclasses import replace
from itertools import compress

import numpy as np

from binolex.corpus.extraction.annotated import set_aside_unknown_tags
from binolex.corpus.extraction.extractor import Extractor, found_in_annotated
from binolex.corpus.parsing import parse_items
from binolex.corpus.readers.items import Item
from binolex.records import Batch, Coordination, Coverage, Part
from binolex.text.annotation import Sentence
from binolex.text.languages import ENGLISH, conjunctions
from binolex.text.tagging import annotated_types
from binolex.text.tokens import Tokens


def make_batch(items: list[Item], extractor: Extractor) -> Batch:
    documents, starts, annotated, tokens = parse_items(items, extractor.language)
    extractor.check_language(tokens)
    note = set_aside_unknown_tags(annotated, extractor.language)
    types, ids = annotated_types(annotated, tokens) if annotated else extractor.types(tokens)
    found = _in_annotated(annotated, tokens, extractor) if annotated else extractor(tokens)
    bounds = np.array([*starts, len(tokens.texts)])
    sizes = np.diff(bounds).tolist(), np.diff(tokens.words_before(bounds)).tolist()
    parts = list(map(Part, documents, *sizes))
    batch = Batch(parts, tokens.texts, types, ids, tokens.ends, found, note=note)
    batch.holds = _coverage(annotated, extractor) if tokens.texts else Coverage.NOTHING
    batch.holds |= Coverage.TAGS if any(own.pos for own in types) else Coverage.NOTHING
    return _only_with_binomials(batch) if extractor.only_binomials else batch


def _coverage(annotated: list[Sentence], extractor: Extractor) -> Coverage:
    holds = Coverage.WORDS | Coverage.RARE_PAIRS
    holds |= Coverage.PAIR_SENTENCES if extractor.only_binomials else Coverage.SENTENCES
    has_tags = any(sentence.pos for sentence in annotated)
    has_trees = any(sentence.joins is not None for sentence in annotated)
    has_extractor = extractor.language == ENGLISH or extractor.parser == "spacy"
    if conjunctions(extractor.language) and (has_tags or has_trees or has_extractor):
        holds |= Coverage.PAIRS
        if has_tags or has_extractor:
            holds |= Coverage.PHRASES
    has_adjectives = has_tags or extractor.language == ENGLISH
    return holds | Coverage.ADJECTIVE_PAIRS if has_adjectives else holds


def _only_with_binomials(batch: Batch) -> Batch:
    """The other sentences stay only as counts of their words."""
    kept = np.zeros(len(batch.texts), dtype=bool)
    kept[[found.sentence for found in batch.coordinations]] = True
    before, lengths = np.concatenate([[0], np.cumsum(kept)]), np.diff(batch.ends, prepend=0)
    sizes = np.diff(before[np.cumsum([0, *(part.sentences for part in batch.parts)])]).tolist()
    in_kept = np.repeat(kept, lengths)
    return replace(
        batch,
        parts=[
            part._replace(sentences=size) for part, size in zip(batch.parts, sizes, strict=True)
        ],
        texts=list(compress(batch.texts, kept)),
        tokens=batch.tokens[in_kept],
        ends=np.cumsum(lengths[kept]),
        coordinations=[
            token._replace(sentence=int(before[token.sentence])) for token in batch.coordinations
        ],
        unkept=np.bincount(batch.tokens[~in_kept], minlength=len(batch.types)),
    )


def _in_annotated(
    sentences: list[Sentence], tokens: Tokens, extractor: Extractor
) -> list[Coordination]:
    """Sentences that have neither tags nor a tree are read as raw text."""
    bare = [sentence.pos is None and sentence.joins is None for sentence in sentences]
    annotated = ((number, s) for number, s in enumerate(sentences) if not bare[number])
    found = found_in_annotated(annotated, extractor.language)
    if any(bare):
        found += [token for token in extractor(tokens) if bare[token.sentence]]
    return found
