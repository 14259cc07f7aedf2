"""The options that make a selection, declared once, and the notes that say what it came to."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, Literal

from typer import Context, Option

import binolex
from binolex.cli.hints import with_hint
from binolex.cli.session import session_of
from binolex.cli.terminal import counted, note
from binolex.counts.selecting import counts_of
from binolex.errors import RequestError
from binolex.ordering.models.interface import COUNTING_MODELS
from binolex.ordering.models.loading import default_model, order_record
from binolex.records import ADJECTIVES, Coverage
from binolex.store.file.opening import STARTER
from binolex.store.models.records import ModelKind, find_model
from binolex.store.models.states import model_caveat
from binolex.store.select.selection import Counted, Selection
from binolex.store.select.subcorpus import pooled

Command = Callable[..., object]

DOCUMENTS = ("corpus", "where")
PAIRS = (*DOCUMENTS, "unit", "conjunction", "adjectives", "names", "hyphenated", "framed")


def _option(*flags: str, about: str, metavar: str | None = None) -> Any:
    return Option(*flags, help=about, metavar=metavar, rich_help_panel="What is counted")


Corpora = Annotated[
    list[str] | None,
    _option("--corpus", metavar="NAME", about="Use only this corpus. Repeat it to pool several."),
]
Where = Annotated[
    list[str] | None,
    _option(
        metavar="CONDITION",
        about="Only these documents: genre=book, author!=Poe, year=1800..1849. Repeat to narrow.",
    ),
]
By = Annotated[
    str | None, _option(metavar="KEY", about="Count apart for each author, genre, decade…")
]
Adjectives = Annotated[
    bool, _option("--adjectives", about='Adjectives before a noun, as in "big red ball".')
]


def selected(
    context: Context,
    writes: bool = False,
    corpus: Corpora = None,
    where: Where = None,
    unit: Annotated[
        Literal["lemma", "form"], _option(about="Count lemmas, or words as spelled.")
    ] = "lemma",
    conjunction: Annotated[
        Literal["and", "or", "nor", "and/or"], _option(about="The word between the two.")
    ] = "and",
    adjectives: Adjectives = False,
    names: Annotated[bool, _option("--names", about="Count proper names too.")] = False,
    hyphenated: Annotated[
        bool, _option("--hyphenated", about="Count hyphenated words too.")
    ] = False,
    framed: Annotated[
        bool,
        _option("--framed", about='Count "the cat and the dog" and "to have and to hold" too.'),
    ] = False,
    phrases: Annotated[
        bool, _option("--phrases", about='Phrase pairs instead: "ice cream and cake".')
    ] = False,
    lists: Annotated[bool, _option("--lists", about="Lists of three or more instead.")] = False,
) -> Selection:
    """A command that `writes` never takes the starter."""
    if adjectives and conjunction != "and":
        raise RequestError("Adjectives before a noun have no conjunction. Give one of the options.")
    if adjectives + phrases + lists > 1:
        raise RequestError("Give only one of --adjectives, --phrases and --lists.")
    session = session_of(context)
    store = session.own_store() if writes else session.store()
    kinds = Counted(
        ADJECTIVES if adjectives else conjunction,
        names=names,
        hyphenated=hyphenated,
        framed=framed,
        items="lists" if lists else "phrases" if phrases else "words",
    )
    return Selection(store, tuple(corpus or ()), tuple(where or ()), unit, kinds)


def selecting(*options: str, writes: bool = False) -> Callable[[Command], Command]:
    """Gives a command these options of `selected`, in the place of its first parameter."""
    shared = inspect.signature(selected).parameters

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(context: Context, **given: Any) -> None:
            command(selected(context, writes, **{o: given.pop(o) for o in options}), **given)

        _, *own = inspect.signature(command).parameters.values()
        parameters = [shared["context"], *own, *(shared[option] for option in options)]
        vars(run)["__signature__"] = inspect.Signature(parameters)
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run

    return decorate


def note_corpora(selection: Selection) -> None:
    corpora = pooled(selection).corpora
    part = f", where {' and '.join(selection.conditions)}" * bool(selection.conditions)
    if selection.store.path == STARTER:
        note(f"From the bundled starter ({corpora[0].origin}){part}.")
        return
    names = ", ".join(f"{c.name} ({c.origin})" if c.origin else c.name for c in corpora)
    note(f"From the {'corpus' if len(corpora) == 1 else 'corpora'} {names}{part}.")


def note_left_out(selection: Selection, sentences: bool = False, by_time: bool = False) -> None:
    for part in binolex.left_out(selection, sentences=sentences, by_time=by_time):
        size = f"{counted(part.words, 'word')} in {counted(part.documents, 'document')}"
        note(with_hint(f"Left out: {size} of {part.corpus}. That text {part.reason}.", part.see))


def note_counts(selection: Selection) -> None:
    note_corpora(selection)
    note_left_out(selection)
    if selection.counted.items != "words" and selection.store.path != STARTER:
        subcorpus = pooled(selection, selection.counted.needs)
        if not subcorpus.all_hold(Coverage.RARE_PHRASES):
            note("Some of this text came without its sentences, and lacks rare phrases and lists.")


def note_model(selection: Selection, kind: ModelKind) -> None:
    if selection.store.path != STARTER and (record := find_model(selection.store, kind)):
        learned_from = f"From the {kind} model of {', '.join(record.corpora)}."
        note(model_caveat(selection, record) or learned_from)
    else:
        note_corpora(selection)


def note_order_model(selection: Selection, model: str | None) -> None:
    counts = counts_of(selection)
    is_learned = (model or default_model(counts)) not in COUNTING_MODELS
    if (
        is_learned
        and (record := order_record(counts))
        and (caveat := model_caveat(selection, record))
    ):
        note(caveat)
