"""Reads what a user types: a sentence, or a sentence with a gap."""

import re
from dataclasses import dataclass

import numpy as np

from binolex.errors import RequestError
from binolex.text.spelling import normalise
from binolex.text.tokens import split_clitic, split_tokens
from binolex.usage.contexts import ANY, EDGE, PADDING
from binolex.usage.experts import Gap
from binolex.usage.measures import Symbols
from binolex.usage.model import UsageModel

# Underscores that touch a word mark emphasis, or are part of it.
GAP = re.compile(r"(?<!\w)_+(?!\w)")
LONGEST_SENTENCE = 400
_CLOSERS = "\"'”’)"


@dataclass(frozen=True)
class Typed:
    forms: list[str]
    starts_sentence: bool
    ends_sentence: bool

    def symbols(self, model: UsageModel) -> Symbols:
        """Padded with edges where the sentence is whole, and left open where it is a fragment."""
        ends = [EDGE if whole else ANY for whole in (self.starts_sentence, self.ends_sentence)]
        levels = vars(model.encode(self.forms)[0]).values()
        return Symbols(*(np.pad(level, PADDING, constant_values=tuple(ends)) for level in levels))


def typed_forms(model: UsageModel, text: str) -> list[str]:
    """Splits as ingest does, but keeps whole what the corpus itself has whole, such as "mr."."""
    chunks = normalise(text).split()
    forms = []
    for number, chunk in enumerate(chunks, 1):
        whole = model.fold(chunk) in model.numbers and not (
            number == len(chunks) and chunk.endswith(".")
        )
        forms += [chunk] if whole else split_tokens(chunk)
    return [part for form in forms for part in _as_the_corpus_has_it(model, form)]


def _as_the_corpus_has_it(model: UsageModel, form: str) -> list[str]:
    parts = split_clitic(form)
    return (
        parts
        if model.fold(form) not in model.numbers and model.fold(parts[-1]) in model.numbers
        else [form]
    )


def read_sentence(model: UsageModel, text: str) -> Typed:
    """A capital or <s> starts a sentence, and a full stop or </s> ends one."""
    inner = text.strip().removeprefix("<s>").removesuffix("</s>")
    forms = typed_forms(model, GAP.sub(" _ ", inner))
    if len(forms) > LONGEST_SENTENCE:
        raise RequestError(f"That is over {LONGEST_SENTENCE} words. Give one sentence at a time.")
    if not forms:
        raise RequestError("The sentence is empty. Give one in quotation marks.")
    starts = text.lstrip().startswith("<s>") or forms[0][0].isupper()
    ends = text.rstrip().endswith(("</s>", *(f"{s}{c}" for s in ".?!" for c in ("", *_CLOSERS))))
    return Typed(forms, starts, ends)


def read_gap(model: UsageModel, text: str) -> Gap:
    gaps = len(GAP.findall(text))
    if gaps != 1:
        raise RequestError(
            f"The sentence has {gaps or 'no'} gap{'s' * bool(gaps)}, and needs exactly one. "
            'Mark it with _, as in "add some _ to the soup".'
        )
    typed = read_sentence(model, text)
    if len(typed.forms) == 1 and not (typed.starts_sentence or typed.ends_sentence):
        raise RequestError('The gap needs a word beside it, as in "add some _ to the soup".')
    return Gap(typed.symbols(model), typed.forms.index("_") + PADDING)
