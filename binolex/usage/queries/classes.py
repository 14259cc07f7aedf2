"""The two trees of classes, their usual tags, and the classes of a word or a context."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, get_args

import numpy as np

from binolex.arrays import Floats, largest, normalised
from binolex.counts.capitals import Capitals
from binolex.errors import RequestError, check_choice
from binolex.store.models import records as models
from binolex.store.models.records import ClassNode
from binolex.store.models.states import corpus_states
from binolex.store.read.words import tag_counts
from binolex.store.select.selection import Selectable, store_of
from binolex.text.tagsets import UNIVERSAL
from binolex.usage.analogy import projection_by_analogy
from binolex.usage.model import UsageModel, usage_model
from binolex.usage.queries.typed import read_context
from binolex.usage.tagger import LEAST_SHARE

ClassKind = Literal["word", "context"]
_NORMAL_90 = 1.645

_WORDS_READ = 60  # the commonest of each class


@dataclass(frozen=True)
class Branch:
    """A node in a tree of classes."""

    kind: str
    number: int
    parent: int | None
    path: str  # 0 and 1 for each turn from the root, as in Brown's paths
    leaf: bool
    count: int
    pattern: str
    members: str
    count_low: int | None = None  # a context class's count is an estimate, with this 90% interval
    count_high: int | None = None
    tag: str = ""  # the commonest part of speech of its words


@dataclass(frozen=True)
class ClassShare:
    """A class, with its share in a context or in another class."""

    kind: str
    number: int
    share: float
    pattern: str
    members: str
    tag: str = ""


def class_tree(
    store: Selectable, kind: ClassKind = "word", *, under: int | None = None
) -> list[Branch]:
    """Every node, each before its children."""
    nodes = _nodes(store, kind, under)
    children: dict[int | None, list[ClassNode]] = {}
    for node in nodes.values():
        children.setdefault(node.parent, []).append(node)
    errors = usage_model(store).context_count_errors if kind == "context" else None
    shown, tags = _capitals(store).of_text, _class_tags(usage_model(store), kind)
    found, waiting = [], [(children[None][0], "")]
    while waiting:
        node, path = waiting.pop()
        branch = Branch(
            kind=kind,
            number=node.number,
            parent=node.parent,
            path=path,
            leaf=bool(node.leaf),
            count=node.tokens,
            pattern=shown(node.pattern),
            members=shown(node.members),
            tag=tags[node.number],
        )
        if errors is not None:
            margin = round(_NORMAL_90 * float(errors[node.number]))
            low, high = max(node.tokens - margin, 0), node.tokens + margin
            branch = replace(branch, count_low=low, count_high=high)
        found.append(branch)
        below = sorted(children.get(node.number, []), key=lambda child: -child.tokens)
        waiting += [(child, f"{path}{turn}") for turn, child in enumerate(below)][::-1]
    top = next((branch.path for branch in found if branch.number == under), "")
    return [branch for branch in found if branch.path.startswith(top)]


def _nodes(store: Selectable, kind: str, wanted: int | None) -> dict[int, ClassNode]:
    check_choice("kind", kind, get_args(ClassKind))
    nodes = usage_model(store).nodes(kind)
    if not nodes:
        raise RequestError(
            f"This store has no {kind} classes. Build them on texts.", see="build_classes()"
        )
    if wanted is not None and wanted not in nodes:
        raise RequestError(f"There is no {kind} class {wanted}. They run from 1 to {len(nodes)}.")
    return nodes


def associated_classes(store: Selectable, kind: ClassKind, number: int) -> Iterator[ClassShare]:
    """The context classes that a word class is found in, or the other way round."""
    _nodes(store, kind, number)
    linked = models.class_associations(store_of(store), kind, number)
    yield from _shares(store, "context" if kind == "word" else "word", linked)


def classes_of(store: Selectable, word: str, kind: ClassKind = "word") -> list[ClassShare]:
    """A word's graded membership, or the classes of the contexts in which it is found."""
    check_choice("kind", kind, get_args(ClassKind))
    model = usage_model(store)
    number = model.number_of(word)
    if kind == "word":
        classes, shares = model.members.classes[number], model.members.shares[number]
    else:
        words, classes, counts = model.uses
        if not (is_own := words == number).any():
            raise RequestError(f"{word!r} is too rare here to have classes of contexts.")
        classes, shares = classes[is_own], normalised(counts[is_own])
    best = (n for n in largest(shares, None) if shares[n] >= LEAST_SHARE)
    return list(_shares(store, kind, ((classes[n], shares[n]) for n in best)))


def place_context(store: Selectable, context: str) -> list[ClassShare]:
    """A context's graded membership, whether or not the text has it."""
    model = usage_model(store)
    query = read_context(model, context)
    shares = model.classifier.memberships_of(projection_by_analogy(model, query))
    best = largest(shares, max(int((shares >= LEAST_SHARE).sum()), 1))
    return list(_shares(store, "context", zip(best + 1, normalised(shares[best]), strict=True)))


def _shares(
    store: Selectable, kind: str, shares: Iterable[tuple[int, float]]
) -> Iterator[ClassShare]:
    nodes, tags = _nodes(store, kind, None), _class_tags(usage_model(store), kind)
    shown = _capitals(store).of_text
    for number, share in shares:
        node = nodes[number]
        described = shown(node.pattern), shown(node.members), tags[number]
        yield ClassShare(kind, node.number, float(share), *described)


def _capitals(store: Selectable) -> Capitals:
    return Capitals(store_of(store), usage_model(store).language)


def _class_tags(model: UsageModel, kind: str) -> dict[int, str]:
    """The commonest part of speech of each class and branch, or "" where the text has no tags.

    The tags are read when a class is shown, so that the build needs none.
    """
    state = model.record, corpus_states(model.store, model.record.corpora)
    kept_for, tags = model.store.loaded.get(f"tags of {kind} classes", (None, {}))
    if kept_for != state:
        tags = _commonest_tags(model, kind)
        model.store.loaded[f"tags of {kind} classes"] = state, tags
    return dict(tags)


def _commonest_tags(model: UsageModel, kind: str) -> dict[int, str]:
    shares, nodes = _tags_of_word_classes(model), model.nodes(kind)
    if kind == "context":
        shares = np.vstack([shares[:1], model.class_shares @ shares])
    counts = np.zeros((len(nodes) + 1, len(UNIVERSAL)))
    for number, node in nodes.items():  # a branch comes after all that is under it
        if node.leaf:
            counts[number] = node.tokens * shares[number]
        counts[node.parent or 0] += counts[number]
    return {n: UNIVERSAL[counts[n].argmax()] if counts[n].any() else "" for n in nodes}


def _tags_of_word_classes(model: UsageModel) -> Floats:
    """A row for each class, with the share of each tag. Words count toward their main class."""
    size, classes = len(model.profiles.before), model.members.classes[:, 0]
    words = {
        model.words[word]: number
        for number in range(1, size)
        for word in np.flatnonzero(classes == number)[:_WORDS_READ].tolist()
    }
    counts = np.zeros((size, len(UNIVERSAL)))
    for word, tag, count in tag_counts(model.store, list(model.record.corpora), words):
        counts[words[word], UNIVERSAL.index(tag)] += count
    return normalised(counts)
