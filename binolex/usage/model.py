"""A built associative model, read from the store a part at a time as queries need it."""

from collections.abc import Sequence
from dataclasses import fields
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from binolex.arrays import Flags, Floats, Ints, normalised, table, unit_vectors, unpack_words
from binolex.errors import RequestError, did_you_mean
from binolex.index.text import StoredText
from binolex.store.models.records import (
    ClassNode,
    ModelRecord,
    class_links,
    class_nodes,
    find_model,
    load_array,
)
from binolex.store.read.words import types_of
from binolex.store.select.selection import Selectable, Selection, Store, selection_of
from binolex.store.select.subcorpus import text_subcorpus
from binolex.text.spelling import bare_word, fold, typed_word
from binolex.usage.context_classes import ContextClasses
from binolex.usage.contexts import EDGE, Window, padded
from binolex.usage.lifts import Lifts
from binolex.usage.measures import Symbols
from binolex.usage.predictor import Meanings, Predictor
from binolex.usage.projection import Projection
from binolex.usage.surroundings import Surroundings
from binolex.usage.tagger import Memberships, Profiles, case_features, token_posteriors
from binolex.usage.word_form import FormModel, form_features

UNKNOWN_LABEL = "<unknown>"
_CONTEXTS_AT_ONCE = 1024


class UsageModel:
    def __init__(self, store: Store, record: ModelRecord) -> None:
        self.store, self.record = store, record
        self.language: str = record.settings["language"]
        self._surroundings: Surroundings | None = None

    def array(self, name: str) -> NDArray[Any]:
        found = load_array(self.store, self.record, name)
        if found is None:
            raise RequestError(
                "This needs sentences, and the model was saved without them. Ingest texts of "
                "your own, and build the classes on them.",
                see="ingest()",
            )
        return found

    @cached_property
    def window(self) -> Window:
        return Window(self.record.settings["left"], self.record.settings["right"])

    @cached_property
    def words(self) -> list[str]:
        return unpack_words(self.array("words"))

    @cached_property
    def numbers(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def counts(self) -> Ints:
        return self.array("counts")

    @cached_property
    def known(self) -> int:
        """How many of the words, from the commonest down, have vectors and can fill a gap."""
        return len(self.array("use_starts")) - 1

    @cached_property
    def vectors(self) -> Floats:
        return unit_vectors(self.array("vectors"))

    @cached_property
    def lexicon(self) -> Symbols:
        fine, coarse = (self.array(name).astype(np.int32) for name in ("fine", "coarse"))
        return Symbols(np.arange(len(fine), dtype=np.int32), fine, coarse)

    @cached_property
    def members(self) -> Memberships:
        return Memberships(
            self.array("member_classes").astype(np.int32), self.array("member_shares")
        )

    @cached_property
    def profiles(self) -> Profiles:
        return Profiles(
            *(self.array(f"profile_{name}") for name in ("before", "after", "capitals"))
        )

    @cached_property
    def uses(self) -> tuple[Ints, Ints, Floats]:
        """The word, context class and count of each cell of the association matrix."""
        starts = self.array("use_starts")
        words = np.repeat(np.arange(len(starts) - 1, dtype=np.int32), np.diff(starts))
        return words, self.array("use_classes"), self.array("use_counts")

    @cached_property
    def lifts(self) -> Lifts:
        return Lifts(self.counts, self.known, self.lexicon.fine, self.members)

    @cached_property
    def classifier(self) -> ContextClasses:
        """A model that was saved without its sentences has only the neighbours to go by."""
        names = ("projection_inputs", "projection_outputs", "projection_bias", "centres")
        inputs, outputs, bias, centres = (load_array(self.store, self.record, n) for n in names)
        if inputs is None or outputs is None or bias is None or centres is None:
            projection = Projection.of_neighbours(self.profiles, self.fine_by_class, self.window)
            return ContextClasses(projection, self.fine_fillers.astype(np.float32))
        classes = len(self.profiles.before)
        return ContextClasses(Projection(inputs, outputs, bias, classes), centres)

    @cached_property
    def fine_by_class(self) -> Floats:
        """The tokens of each fine class that are in each class."""
        _, fine, coarse = self.lexicon.levels
        shape = fine.max() + 1, len(self.profiles.before)
        return table(fine, coarse, shape, self.counts[: len(fine)] + 1e-3)

    @cached_property
    def fine_fillers(self) -> Floats:
        """For each context class, the share of each fine class among the words seen in it."""
        (words, classes, counts), sizes = self.uses, self.lifts.fine_sizes
        shape = sum(node.leaf for node in self.context_classes.values()) + 1, len(sizes)
        return normalised(table(classes, self.lexicon.fine[words], shape, counts)[1:] + sizes / 10)

    @cached_property
    def class_shares(self) -> Floats:
        """For each context class, the share of each word class in it."""
        word_classes, context_classes, shares = np.array(class_links(self.store)).T
        shape = int(context_classes.max()), len(self.profiles.before)
        return table(context_classes.astype(int) - 1, word_classes.astype(int), shape, shares)

    @cached_property
    def class_lifts(self) -> Floats:
        """For each context class, how much likelier than usual it makes each word class."""
        sizes = [self.context_classes[n + 1].tokens for n in range(len(self.class_shares))]
        counts = self.class_shares * np.array(sizes)[:, None] + 0.1
        return (normalised(counts) / normalised(counts.sum(axis=0))).astype(np.float32)

    def class_fits(self, text: Symbols, positions: Ints) -> Floats:
        """For each place of a padded text, how much likelier its context makes each word class."""
        parts = np.array_split(positions, len(positions) // _CONTEXTS_AT_ONCE + 1)
        contexts = (text[part[:, None] + np.array(self.window.offsets)] for part in parts)
        return np.vstack([self.classifier.memberships(own) @ self.class_lifts for own in contexts])

    def text(self) -> StoredText:
        """The text that the model was built on, as it is now.

        If the build's conditions no longer pick a document, it is the whole of those corpora.
        """
        corpora = Selection(self.store, tuple(self.record.corpora))
        try:
            return StoredText(text_subcorpus(corpora.where(*self.record.settings["where"])))
        except RequestError:
            return StoredText(text_subcorpus(corpora))

    def surroundings(self) -> Surroundings:
        text, kept = self.text(), self._surroundings
        if kept is None or kept.state != text.state:
            kept = self._surroundings = Surroundings(text, self.words, self.numbers)
        kept.text = text  # which knows of any types that have been added
        return kept

    @cached_property
    def meanings(self) -> Meanings:
        return Meanings.of(self.array("vectors"), self.array("topics"), self.counts)

    @cached_property
    def has_predictor(self) -> bool:
        """It has none if it was saved without its sentences."""
        return load_array(self.store, self.record, "predictor_bias") is not None

    @cached_property
    def predictor(self) -> Predictor:
        return Predictor(*(self.array(f"predictor_{layer.name}") for layer in fields(Predictor)))

    @cached_property
    def word_classes(self) -> dict[int, ClassNode]:
        return {node.number: node for node in class_nodes(self.store, "word")}

    @cached_property
    def context_classes(self) -> dict[int, ClassNode]:
        return {node.number: node for node in class_nodes(self.store, "context")}

    def nodes(self, kind: str) -> dict[int, ClassNode]:
        """The tree of "word" classes or of "context" classes, by each node's number."""
        return self.word_classes if kind == "word" else self.context_classes

    @cached_property
    def context_count_errors(self) -> Floats | None:
        return load_array(self.store, self.record, "context_count_errors")

    def fold(self, form: str) -> str:
        return fold(form, self.language)

    def knows(self, form: str) -> bool:
        return self.fold(form) in self.numbers

    def number_of(self, typed: str) -> int:
        word = typed_word(typed, self.language)
        word = word if word in self.numbers else bare_word(word)
        if not self.numbers.get(word):
            if len(word.split()) != 1:
                raise RequestError(f"Give one word, not {typed!r:.60}.", see="concord()")
            if self.record.kind == "classes" and types_of(self.store, word):
                raise RequestError(
                    f"The model has not learned {word!r}, which is very rare, or is in text that "
                    "it did not read. Build it again, or read the word's lines.",
                    see="concord()",
                )
            raise RequestError(
                f"The model has not seen {word!r}.{did_you_mean(word, self.words[1:50_000])} "
                "A new word can be judged in a sentence that has it.",
                see="judge()",
            )
        return self.numbers[word]

    def classes_by_form(self, forms: Sequence[str]) -> Floats:
        """The chance of each class for each form, from its spelling alone."""
        capitalised = np.array([form[:1].isupper() for form in forms], dtype=bool)
        features = form_features(list(map(self.fold, forms)), capitalised, self._endings)
        return self._form.probabilities(features * self.record.settings["word_form"])

    def encode(self, forms: Sequence[str]) -> tuple[Symbols, Memberships]:
        """A word never seen gets the number after the last, and its classes from its spelling."""
        new = len(self.words)
        words = np.array([self.numbers.get(self.fold(form), new) for form in forms], dtype=np.int32)
        unseen: Flags = words == new
        stand_ins = np.where(unseen, EDGE, words)
        symbols, members = self.lexicon[stand_ins], self.members[stand_ins]
        if unseen.any():
            guessed = Memberships.strongest(self.classes_by_form(list(compress(forms, unseen))))
            members.classes[unseen], members.shares[unseen] = guessed.classes, guessed.shares
            symbols.coarse[unseen] = guessed.classes[:, 0]
            symbols.fine[unseen] = self._usual_fine_class[guessed.classes[:, 0]]
        return Symbols(words, symbols.fine, symbols.coarse), members

    def tag(self, forms: Sequence[str], ids: Ints, ends: Ints) -> tuple[Ints, Floats]:
        """Each token's class in its sentence, and how sure that is. `ids` point into `forms`."""
        symbols, members = self.encode(forms)
        capitalised: Flags = np.array([form[:1].isupper() for form in forms], bool)[ids]
        capitals, positions = padded(capitalised, ends)
        text = Symbols(*(padded(level[ids], ends)[0] for level in symbols.levels))
        own = members[ids]
        fits = np.take_along_axis(self.class_fits(text, positions), own.classes, axis=1)
        case = case_features(text.coarse, capitals, positions)
        chances = token_posteriors(own, fits * self.profiles.capitals[case[:, None], own.classes])
        rows, best = np.arange(len(ids)), chances.argmax(axis=1)
        return own.classes[rows, best], chances[rows, best]

    @cached_property
    def _form(self) -> FormModel:
        return FormModel(self.array("form_log_sizes"), self.array("form_log_features"))

    @cached_property
    def _endings(self) -> list[str]:
        return unpack_words(self.array("endings"))

    @cached_property
    def _usual_fine_class(self) -> Ints:
        coarse, fine = self.lexicon.coarse, self.lexicon.fine
        usual: Ints = table(coarse, fine, (coarse.max() + 1, fine.max() + 1)).argmax(axis=1)
        return usual


def usage_model(asked: Selectable, *, vectors_suffice: bool = False) -> UsageModel:
    """The store's classes. If `vectors_suffice`, an order model will do, as in the starter."""
    selection = selection_of(asked)
    store = selection.store
    record = find_model(store, "classes") or (
        find_model(store, "order") if vectors_suffice else None
    )
    if record is None:
        text_subcorpus(selection)
        raise RequestError(
            f"{store.path} has no classes yet. Build them first.", see="build_classes()"
        )
    model: UsageModel | None = store.loaded.get("classes")
    if model is None or model.record != record:
        model = store.loaded["classes"] = UsageModel(store, record)
    return model
