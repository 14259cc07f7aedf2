"""Gives the detector one token where the store has several: "and/or", and "Mr." with its stop."""

import numpy as np

from binolex.arrays import Ints
from binolex.corpus.extraction.form_facts import FormFacts
from binolex.corpus.extraction.windows import ids_at
from binolex.records import AND_OR
from binolex.text.tokens import Tokens


def with_and_or_fused(tokens: Tokens) -> Tokens:
    if "/" not in tokens.forms:
        return tokens
    slashes = np.flatnonzero(tokens.ids == tokens.forms.index("/"))
    before, after = _neighbours(tokens, slashes)
    words = [*tokens.words, ""]
    pairs = zip(before.tolist(), after.tolist(), strict=True)
    slashes = slashes[np.array([(words[a], words[b]) == ("and", "or") for a, b in pairs], bool)]
    if not len(slashes):
        return tokens
    ids = tokens.ids.copy()
    ids[slashes - 1] = len(tokens.forms)
    return tokens.with_more_forms([AND_OR], ids).without(np.concatenate([slashes, slashes + 1]))


def without_abbreviating_stops(tokens: Tokens, facts: FormFacts) -> Tokens:
    """Those after a title or an initial."""
    if "." not in tokens.forms:
        return tokens
    stops = np.flatnonzero(tokens.ids == tokens.forms.index("."))
    before, after = _neighbours(tokens, stops)
    # "Wang, Y., & Birch" has no item "Y".
    is_inside_name = facts.is_initial[before] & facts.can_be_in_item[after]
    return tokens.without(stops[is_inside_name | (facts.is_title[before] & (after >= 0))])


def _neighbours(tokens: Tokens, positions: Ints) -> tuple[Ints, Ints]:
    sentences = np.searchsorted(tokens.ends, positions, side="right")
    before, after = ids_at(tokens, positions[:, None] + np.array([-1, 1]), sentences).T
    return before, after
