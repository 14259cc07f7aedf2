"""The options that make a selection, declared once, and the notes that say what it came to."""

import inspect
from collections.abc import Callable
from contextvars import copy_context
from functools import partial, wraps
from typing import Annotated, Any, Literal

from typer import Context, Option

import binolex
from binolex.cli.hints import with_hint
from binolex.cli.render import COUNTED_IN
from binolex.cli.sample import answering
from binolex.cli.session import EVERYTHING, Session, session_of
from binolex.cli.terminal import counted, note
from binolex.counts.selecting import counts_of, has_sentences
from binolex.errors import RequestError, check_choice
from binolex.ordering.models.interface import COUNTING_MODELS
from binolex.ordering.models.loading import default_model, order_record
from binolex.records import ADJECTIVES, ROLES, Coverage, TokenUnit
from binolex.store.models.records import ModelKind, find_model
from binolex.store.models.states import model_caveat
from binolex.store.select.corpora import all_corpora
from binolex.store.select.selection import Counted, Selection, Store
from binolex.store.select.subcorpus import pooled
from binolex.text.languages import conjunctions
from binolex.text.spelling import typed_word

Command = Callable[..., object]

DOCUMENTS = ("corpus", "where")
KINDS = ("conjunction", "adjectives", "names", "hyphenated", "framed")
PAIRS = (*DOCUMENTS, "unit", *KINDS)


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
OptionalUnit = Annotated[
    Literal["lemma", "form"] | None,
    _option(about="By default pairs go by their lemmas, and other words by their spelling."),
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
        str, _option(metavar="WORD", about="and, or, nor, and/or; or the text's own word, as oder.")
    ] = "and",
    pos: Annotated[
        list[str] | None, _option(metavar="TAG", about="Only pairs of this class: noun, verb, adj…")
    ] = None,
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
        ADJECTIVES if adjectives else _role(store, conjunction),
        pos=tuple(pos or ()),
        names=names,
        hyphenated=hyphenated,
        framed=framed,
        items="lists" if lists else "phrases" if phrases else "words",
    )
    return Selection(store, tuple(corpus or ()), tuple(where or ()), unit, kinds)


def _role(store: Store, conjunction: str) -> str:
    roles = {role: role for role in ROLES}
    for corpus in all_corpora(store) if conjunction not in roles else ():
        roles = conjunctions(corpus.language) | roles
    check_choice("--conjunction", typed_word(conjunction), roles)
    return roles[typed_word(conjunction)]


def _conditions(session: Session, given: list[str] | None, is_lasting: bool) -> list[str]:
    """In the shell, a command with no --where has that of the last one."""
    if given is None and session.conditions:
        kept = " ".join(f"--where {condition}" for condition in session.conditions)
        if is_lasting:
            raise RequestError(f"Say which text is meant: add {kept}, or --where {EVERYTHING}.")
        note(f"Still {kept}. `where {EVERYTHING}` ends that.")
    conditions = session.conditions if given is None else given
    return [own for own in conditions if own.strip().lower() not in ("", EVERYTHING)]


def selecting(
    *options: str, writes: bool = False, exports: bool = False
) -> Callable[[Command], Command]:
    """Gives a command these options of `selected`, in the place of its first parameter.

    One that writes or exports leaves something lasting, so must not rest on a forgotten --where.
    """
    shared = inspect.signature(selected).parameters

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(context: Context, **given: Any) -> None:
            session, chosen = session_of(context), {name: given.pop(name) for name in options}
            if "where" in chosen:
                chosen["where"] = _conditions(session, chosen["where"], writes or exports)
            selection = selected(context, writes, **chosen)
            # In a context of its own, so that what it sets ends with it.
            copy_context().run(
                answering, session, partial(command, selection, **given), given.get("output")
            )
            if session.in_shell and "where" in chosen:
                session.kept_conditions[session.path] = selection.conditions

        _, *own = inspect.signature(command).parameters.values()
        parameters = [shared["context"], *own, *(shared[option] for option in options)]
        return with_parameters(run, parameters)

    return decorate


def with_parameters(command: Command, parameters: list[inspect.Parameter]) -> Command:
    """Typer makes a command's options from its signature and its annotations."""
    vars(command)["__signature__"] = inspect.Signature(parameters)
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return command


def note_corpora(selection: Selection) -> None:
    corpora = pooled(selection).corpora
    part = f", where {' and '.join(selection.conditions)}" * bool(selection.conditions)
    if selection.store.is_starter:
        note(f"From the bundled starter ({corpora[0].origin}){part}.")
        return
    if selection.store.is_sample:
        note(f"From the bundled sample ({corpora[0].origin}){part}.")
        return
    names = ", ".join(f"{c.name} ({c.origin})" if c.origin else c.name for c in corpora)
    note(f"From the {'corpus' if len(corpora) == 1 else 'corpora'} {names}{part}.")


def note_left_out(selection: Selection, sentences: bool = False, by_time: bool = False) -> None:
    for part in binolex.left_out(selection, sentences=sentences, by_time=by_time):
        size = f"{counted(part.words, 'word')} in {counted(part.documents, 'document')}"
        note(with_hint(f"Left out: {size} of {part.corpus}. That text {part.reason}.", part.see))


def note_tokens(selection: Selection, by_time: bool = False) -> None:
    """For a count of tokens, which rests on counts alone only where no text has sentences."""
    note_corpora(selection)
    if has_sentences(selection):
        note_left_out(selection, sentences=True, by_time=by_time)
    elif not pooled(selection).all_hold(Coverage.RARE_WORDS):
        note("This text has only counts, and none of its rarest words.")


def note_unmatched(selection: Selection, pattern: str, unit: TokenUnit) -> None:
    from binolex.analysis.frequencies import unmatched_words

    for sentence in unmatched_words(selection, pattern, unit=unit):
        note(sentence)


def note_counts(selection: Selection) -> None:
    note_corpora(selection)
    note_left_out(selection)
    if selection.counted.items != "words" and not selection.store.is_starter:
        subcorpus = pooled(selection, selection.counted.needs)
        if not subcorpus.all_hold(Coverage.RARE_PHRASES):
            note("Some of this text came without its sentences, and lacks rare phrases and lists.")


def note_model(selection: Selection, kind: ModelKind) -> None:
    if selection.store.is_sample:
        note("From the bundled classes, which were learned from all of the starter's text.")
        if COUNTED_IN.get():
            note_corpora(selection)
    elif not selection.store.is_starter and (record := find_model(selection.store, kind)):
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
