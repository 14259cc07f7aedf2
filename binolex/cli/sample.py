"""Turns a question that the starter cannot answer to the bundled sample, and says so."""

from collections.abc import Callable
from contextlib import ExitStack
from contextvars import ContextVar
from dataclasses import replace

from binolex.cli.render import COUNTED_IN
from binolex.cli.session import Session
from binolex.cli.terminal import note, progress_bar
from binolex.errors import PatternError, RequestError
from binolex.store.select.corpora import all_corpora
from binolex.store.select.selection import Selection, Store

_SESSION = ContextVar[Session]("session")  # of the command that is running


def answering(session: Session, command: Callable[[], object], output: str | None) -> None:
    """Runs a command. A table or an error that rests on the sample says so itself, as data does."""
    _SESSION.set(session)
    try:
        command()
    except RequestError as error:
        if COUNTED_IN.get() and not isinstance(error, PatternError):
            raise RequestError(
                f"{error} Only the bundled sample was read.", see=error.see
            ) from error
        raise
    if COUNTED_IN.get() and output == "table":
        print("\nCounted in the bundled sample alone, and not in all of the starter's text.")


def with_classes(selection: Selection) -> Selection:
    """Swaps the starter for the sample, which has the classes of all the starter's text."""
    if not selection.store.is_starter:
        return selection
    others = set(selection.corpora) - {corpus.name for corpus in all_corpora(selection.store)}
    return replace(selection, store=sample_store(_SESSION.get()), corpora=tuple(sorted(others)))


def with_text(selection: Selection) -> Selection:
    """Swaps the starter for the sample, which has sentences. A column of the data says so."""
    found = with_classes(selection)
    if found.store.is_sample:
        COUNTED_IN.set("sample")
    return found


def sample_store(session: Session) -> Store:
    return session.sample(_open)


def _open() -> Store:
    from binolex.corpus.sample import open_sample

    with ExitStack() as bars:
        bar = None

        def progress(done: int, total: int) -> None:
            nonlocal bar
            bar = bar or bars.enter_context(progress_bar("Preparing the sample"))
            bar(done, total)

        return open_sample(progress=progress)


def note_whole_count(selection: Selection, typed: str) -> None:
    """Beside a count in the sample, that of one word in all of the starter's text."""
    from binolex.counts.words import WordCounts
    from binolex.text.spelling import fold

    if selection.store.is_sample and typed.isalpha() and not selection.conditions:
        starter = Selection(_SESSION.get().store())
        if count := WordCounts(starter).count(fold(typed)):
            note(f"All of the starter's text has {fold(typed)!r} {count:,} times.")
