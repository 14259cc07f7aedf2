"""Makes sure that no document is on both sides of a comparison."""

import logging
from dataclasses import replace

from binolex.errors import RequestError
from binolex.store.select.selection import Selection
from binolex.store.select.subcorpus import shared_documents, subcorpus_of

_log = logging.getLogger("binolex")


def apart(first: Selection, second: Selection) -> tuple[Selection, Selection]:
    """The two sides without shared documents.

    If one lies within the other, as genre=law does in its corpus, the larger loses those documents.
    Any other overlap is refused.
    """
    sides = [subcorpus_of(own) for own in (first, second)]
    if any(side.is_ngrams for side in sides):
        return first, second
    shared = shared_documents(*sides)
    if not shared[0].documents:
        return first, second
    is_within = [
        len(own.ids) == len(side.everything.ids) for own, side in zip(shared, sides, strict=True)
    ]
    documents = f"{shared[0].documents:,} document{'s' * (shared[0].documents > 1)}"
    size = f"{shared[0].words:,} words in {documents}"
    if is_within[0] == is_within[1]:
        raise RequestError(
            f"The two sides share {size}, and a comparison needs them apart. Narrow one of them, "
            "or set a part against the rest, as in genre=law and genre!=law."
        )
    inner, outer = ("first", "second") if is_within[0] else ("second", "first")
    _log.warning(
        f"The {inner} side ({size}) lies within the {outer}, so is compared with the rest of that."
    )
    if is_within[0]:
        return first, replace(second, excluded=frozenset(shared[1].sizes))
    return replace(first, excluded=frozenset(shared[0].sizes)), second
