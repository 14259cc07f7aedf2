"""Commands that build the models."""

import time
from typing import Annotated

from typer import Context, Option

import binolex
from binolex.cli import options
from binolex.cli.session import own_store
from binolex.cli.terminal import note, progress_bar


def everything(context: Context, corpora: options.Corpora = None, seed: options.Seed = 0) -> None:
    """Build a model, or with no name, all of them.

    Example: binolex build
    """
    if context.invoked_subcommand is None:
        classes(context, corpora=corpora, seed=seed)
    elif corpora or seed:
        context.fail(f"Put the options after `build {context.invoked_subcommand}`.")


def classes(
    context: Context,
    word_classes: Annotated[
        int | None, Option(metavar="N", help="By default, as many as suit the corpus's size.")
    ] = None,
    context_classes: Annotated[int | None, Option(metavar="N", help="At most this many.")] = None,
    left: Annotated[int, Option(metavar="N", help="Words of context before the gap.")] = 3,
    right: Annotated[int, Option(metavar="N", help="Words of context after the gap.")] = 3,
    word_form: Annotated[
        bool, Option(help="Use endings and capitals; the thesis does not.")
    ] = True,
    rounds: Annotated[int, Option(metavar="N", help="The most rounds of the loop.")] = 9,
    corpora: options.Corpora = None,
    seed: options.Seed = 0,
) -> None:
    """Learn graded classes of words and contexts from the corpus's words.

    Example: binolex build classes --word-classes 45
    """
    started = time.monotonic()
    with progress_bar("Learning classes") as progress:
        built = binolex.build_classes(
            own_store(context, corpora),
            word_classes=word_classes,
            context_classes=context_classes,
            left=left,
            right=right,
            word_form=word_form,
            rounds=rounds,
            seed=seed,
            progress=progress,
        )
    note(
        f"Learned {built.word_classes} word classes and {built.context_classes:,} context classes "
        f"from {built.tokens:,} tokens of {', '.join(built.corpora)} "
        f"in {time.monotonic() - started:.1f} s."
    )
