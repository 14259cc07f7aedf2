"""Reads what a user types: a sentence, or a sentence with a gap."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from binolex.arrays import Ints
from binolex.errors import RequestError
from binolex.index.frames import Frame
from binolex.index.text import EDGE_WORD
from binolex.text.spelling import fold, normalise
from binolex.text.tokens import split_clitic, split_tokens
from binolex.usage.contexts import ANY, EDGE, PADDING
from binolex.usage.gap_mark import GAP
from binolex.usage.gaps import Gap
from binolex.usage.measures import Symbols
from binolex.usage.model import UsageModel

MOST_TYPED_WORDS = 400
Knows = Callable[[str], bool]  # whether the corpus has a form, in any case
_CLOSERS = "\"'”’)"


@dataclass(frozen=True)
class Typed:
    forms: list[str]
    starts_sentence: bool
    ends_sentence: bool

    def symbols(self, model: UsageModel) -> Symbols:
        return Symbols(*map(self._padded, model.encode(self.forms)[0].levels))

    def frame(self, language: str) -> Frame:
        """All the words around its gap."""
        words, gap = [fold(form, language) for form in self.forms], self.forms.index("_")
        left = [EDGE_WORD] * self.starts_sentence + words[:gap]
        return Frame(tuple(left), tuple(words[gap + 1 :] + [EDGE_WORD] * self.ends_sentence))

    def _padded(self, values: Ints) -> Ints:
        """With edges where the sentence is whole, and left open where it is a fragment."""
        ends = [EDGE if whole else ANY for whole in (self.starts_sentence, self.ends_sentence)]
        return np.pad(values, PADDING, constant_values=tuple(ends))


def typed_forms(knows: Knows, text: str) -> list[str]:
    """Splits as ingest does, but keeps whole what the corpus itself has whole, such as "mr."."""
    chunks = normalise(text).split()
    forms = []
    for number, chunk in enumerate(chunks, 1):
        whole = knows(chunk) and not (number == len(chunks) and chunk.endswith("."))
        forms += [chunk] if whole else split_tokens(chunk)
    return [part for form in forms for part in _as_the_corpus_has_it(knows, form)]


def _as_the_corpus_has_it(knows: Knows, form: str) -> list[str]:
    """It may have "do" and "n't", or "l'" and "homme"."""
    splits = split_clitic(form), re.split(r"(?<=['’])\b", form)
    known = (parts for parts in splits if len(parts) > 1 and all(map(knows, parts)))
    return [form] if knows(form) else next(known, [form])


def read_sentence(knows: Knows, text: str) -> Typed:
    """A capital or <s> starts a sentence, and a full stop or </s> ends one."""
    inner = text.strip().removeprefix("<s>").removesuffix("</s>")
    forms = typed_forms(knows, GAP.sub(" _ ", inner))
    if len(forms) > MOST_TYPED_WORDS:
        raise RequestError(f"That is over {MOST_TYPED_WORDS} words. Give one sentence at a time.")
    if not forms:
        raise RequestError("The sentence is empty. Give one in quotation marks.")
    starts = text.lstrip().startswith("<s>") or forms[0][0].isupper()
    ends = text.rstrip().endswith(("</s>", *(f"{s}{c}" for s in ".?!" for c in ("", *_CLOSERS))))
    return Typed(forms, starts, ends)


def read_gap(model: UsageModel, text: str) -> Gap:
    typed = read_with_gap(model.knows, text)
    return Gap(typed.symbols(model), typed.forms.index("_") + PADDING)


def read_context(model: UsageModel, text: str) -> Symbols:
    """The part that lies within the model's window."""
    context = read_gap(model, text).context(model.window.offsets)
    if (context.words == ANY).all():
        side = "after" if model.window.right else "before"
        raise RequestError(f"This model reads only the words {side} a gap. Give one there.")
    return context


def read_with_gap(knows: Knows, text: str) -> Typed:
    gaps = len(GAP.findall(text))
    if gaps != 1:
        raise RequestError(
            f"The sentence has {gaps or 'no'} gap{'s' * bool(gaps)}, and needs exactly one. "
            'Mark it with _, as in "add some _ to the soup".'
        )
    typed = read_sentence(knows, text)
    if len(typed.forms) == 1 and not (typed.starts_sentence or typed.ends_sentence):
        raise RequestError('The gap needs a word beside it, as in "add some _ to the soup".')
    return typed
