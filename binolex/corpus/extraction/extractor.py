"""Finds the binomials of some sentences, in the way that their annotation allows."""

from collections.abc import Iterable
from dataclasses import dataclass

from binolex.arrays import Ints
from binolex.corpus.extraction.annotated import annotated_binomials, prenominal_adjectives
from binolex.corpus.extraction.annotated_items import annotated_coordinations
from binolex.corpus.extraction.detector import detect
from binolex.corpus.extraction.spacy_parser import (
    default_model,
    is_installed,
    load_model,
    parse,
    tagged,
)
from binolex.errors import InputError, RequestError
from binolex.records import ADJECTIVES, Coordination, TokenType
from binolex.text.annotation import Sentence
from binolex.text.languages import ENGLISH, conjunctions, lacks_english, other_language
from binolex.text.tagging import annotated_types, raw_types
from binolex.text.tokens import Tokens


class OtherLanguageError(InputError):
    """Text that was taken for English, and is plainly not."""


@dataclass(frozen=True)
class Extractor:
    """How binomials are found in text that has neither tags nor a tree."""

    language: str = ENGLISH
    parser: str = "detector"
    spacy_model: str | None = None
    only_binomials: bool = False  # keep no sentence that has none
    assumed: bool = False  # whether nobody said what the language is

    @property
    def _model(self) -> str:
        return self.spacy_model or default_model(self.language)

    def check(self) -> None:
        conjunctions(self.language)
        if self.parser == "spacy":
            load_model(self._model, self.language)
        elif self.parser != "detector":
            raise RequestError(f"Unknown parser {self.parser!r}. Use detector or spacy.")
        elif self.spacy_model:
            raise RequestError("A spaCy model has no effect unless spaCy parses.", see="parser")

    def __call__(self, tokens: Tokens) -> list[Coordination]:
        if self.parser == "spacy":
            found = parse(tokens.texts, self._model, self.language)
            if self.language == ENGLISH:  # spaCy reads only the sentences with a conjunction
                found += [c for c in detect(tokens) if c.type.conjunction[1] == ADJECTIVES]
            return found
        return detect(tokens) if self.language == ENGLISH else []

    def types(self, tokens: Tokens) -> tuple[list[TokenType], Ints]:
        """Beyond English, tags come from spaCy, if it is installed with a model of the language."""
        if self.language != ENGLISH and (self.parser == "spacy" or is_installed(self._model)):
            return annotated_types(tagged(tokens, self._model), tokens)
        return raw_types(tokens)

    def check_language(self, tokens: Tokens) -> None:
        """The English detector and lemmas must never silently run on another language."""
        sample = tokens.ids[:: len(tokens.ids) // 5000 + 1].tolist()
        words = [tokens.words[n] for n in sample if self.assumed and self.language == ENGLISH]
        if (other := other_language(words)) or lacks_english(words):
            guess = f", perhaps {other!r}" if other else ""
            raise OtherLanguageError(
                f"it does not look like English. Give its language{guess} "
                "(raw text then needs spaCy for its binomials), or insist on 'en'. "
                "Some files also need their encoding named.",
                see="language or encoding",
            )


def found_in_annotated(
    sentences: Iterable[tuple[int, Sentence]], language: str
) -> list[Coordination]:
    found: list[Coordination] = []
    for number, sentence in sentences:
        found.extend(annotated_binomials(sentence, number, language))
        found.extend(prenominal_adjectives(sentence, number, language))
        found.extend(annotated_coordinations(sentence, number, language))
    return found
