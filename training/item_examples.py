"""Windows over the raw text of trees, labelled by the rule for trees."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from networks import IGNORED

from binolex.corpus.extraction.annotated import prenominal_adjectives
from binolex.corpus.extraction.annotated_items import Word, chains_in, whole_words
from binolex.corpus.extraction.item_detector import AFTER, BEFORE, GapFinder, Gaps
from binolex.corpus.extraction.rules import ITEM_CLASSES, NOMINAL
from binolex.corpus.extraction.windows import (
    form_facts,
    with_and_or_fused,
    without_abbreviating_stops,
)
from binolex.evaluation.extraction import read_treebank
from binolex.text.items import MOST_ITEM_WORDS
from binolex.text.tagsets import UNIVERSAL
from binolex.text.tokens import Tokens, tokenise
from binolex.text.vocabulary import form_features


@dataclass
class Labelled:
    tokens: Tokens
    features: torch.Tensor  # of each form
    adjective_pairs: np.ndarray  # for each token, whether one starts there
    windows: torch.Tensor  # gap, place, (word, ending, shape)
    tags: torch.Tensor  # the part of speech of each word on either side
    labels: torch.Tensor  # gap, (is linked, left size, right size, left class, right class)


def labelled(path: Path) -> Labelled:
    sentences = [s for s in read_treebank(path) if s.text == " ".join(s.text.split())]
    tokens = with_and_or_fused(tokenise([sentence.text for sentence in sentences]))
    facts = form_facts(tokens.forms)
    tokens = without_abbreviating_stops(tokens, facts)
    anchors, ids = tokens.anchors(np.arange(len(tokens.ids))).tolist(), tokens.ids.tolist()
    tags, adjective_pairs = np.full(len(ids) + AFTER, IGNORED), np.zeros(len(ids), bool)
    links: dict[tuple[int, int], list[int]] = {}  # by where the left item ends and the right starts
    left_starts, first = [], 0
    for sentence, end in zip(sentences, tokens.ends.tolist(), strict=True):
        token_at, done = {}, 0
        for position in range(first, end):
            form = tokens.forms[ids[position]]
            start = max(sentence.text.find(form, max(done, anchors[position])), done)
            token_at[start], done = position, start + len(form)
        first = end
        words, joins = whole_words(sentence, "en")
        positions = [token_at.get(word.span[0]) for word in words]
        for word, position in zip(words, positions, strict=True):
            if position is not None:
                tags[position] = UNIVERSAL.index(word.pos)
        for pair in prenominal_adjectives(sentence, 0, "en"):
            if pair.spans[0][0] in token_at:
                adjective_pairs[token_at[pair.spans[0][0]]] = True
        for chain in chains_in(words, joins, "en"):
            items = [(positions[a], positions[b - 1], _class(words[a:b])) for a, b in chain.items]
            if all(
                a is not None and b is not None and b - a < MOST_ITEM_WORDS for a, b, _ in items
            ):
                left_starts += [start for start, _, _ in items[:-1]]
                for (a, b, one), (c, d, two) in zip(items, items[1:], strict=False):  # noqa: RUF007
                    links[b + 1, c] = [1, b - a, d - c, one, two]

    finder, starts = GapFinder(tokens, facts), np.array(left_starts)
    commas, _ = finder.at_commas(starts, np.searchsorted(tokens.ends, starts, side="right"))
    columns = zip(vars(finder.at_conjunctions()).values(), vars(commas).values(), strict=True)
    gaps = Gaps(*map(np.concatenate, columns))
    unlinked = [0, *[IGNORED] * 4]
    edges = zip(gaps.left_ends.tolist(), gaps.right_starts.tolist(), strict=True)
    places = np.hstack(
        [
            gaps.left_ends[:, None] + np.arange(-BEFORE, 0),
            gaps.right_starts[:, None] + np.arange(AFTER),
        ]
    )
    inside = np.hstack([gaps.windows[:, :BEFORE], gaps.windows[:, -AFTER:]]) >= 0
    features = torch.tensor(form_features(tokens.forms).astype(np.int32))
    return Labelled(
        tokens,
        features,
        adjective_pairs,
        windows=features[torch.tensor(gaps.windows)],
        tags=torch.tensor(np.where(inside, tags[places], IGNORED)),
        labels=torch.tensor([links.get(edge, unlinked) for edge in edges]),
    )


def _class(words: list[Word]) -> int:
    tags = [word.pos for word in words]
    pos = next((tag for tag in reversed(tags) if tag in NOMINAL), tags[-1])
    return ITEM_CLASSES.index(pos)
