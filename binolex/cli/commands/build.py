"""Commands that build the models."""

import time
from pathlib import Path
from typing import Annotated

from typer import Context, Option

import binolex
from binolex.cli import options
from binolex.cli.session import own_store
from binolex.cli.terminal import note, progress_bar
from binolex.store.corpora import scope_of
from binolex.store.pairs import ADJECTIVES, Counted, all_uses


def everything(
    context: Context,
    corpora: options.Corpora = None,
    where: options.Where = None,
    seed: options.Seed = 0,
) -> None:
    """Build a model, or with no name, all of them.

    Example: binolex build
    """
    if context.invoked_subcommand is None:
        classes(context, corpora=corpora, where=where, seed=seed)
        scope = scope_of(own_store(context, corpora, where))
        for role in ("and", ADJECTIVES):
            if next(all_uses(scope, Counted(role)), None):
                order(
                    context, adjectives=role == ADJECTIVES, corpora=corpora, where=where, seed=seed
                )
    elif corpora or where or seed:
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
    where: options.Where = None,
    seed: options.Seed = 0,
) -> None:
    """Learn graded classes of words and contexts from the corpus's words.

    Example: binolex build classes --word-classes 45
    """
    started = time.monotonic()
    with progress_bar("Learning classes") as progress:
        built = binolex.build_classes(
            own_store(context, corpora, where),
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


def order(
    context: Context,
    gold: Annotated[
        Path | None, Option(metavar="FILE", help="Fit the mixing weights on this sheet of counts.")
    ] = None,
    adjectives: options.Adjectives = False,
    corpora: options.Corpora = None,
    where: options.Where = None,
    seed: options.Seed = 0,
) -> None:
    """Learn the models constraints, analogy and combined, and first the classes if there are none.

    Example: binolex build order
    """
    started = time.monotonic()
    with progress_bar("Learning orders") as progress:
        store = own_store(context, corpora, where)
        built = binolex.build_order(
            store, adjectives=adjectives, gold=gold, seed=seed, progress=progress
        )
    note(
        f"Learned {'classes, and ' * built.built_classes}the order of {built.words:,} words from "
        f"{built.pairs:,} {'adjective ' * adjectives}pairs of {', '.join(built.corpora)} "
        f"in {time.monotonic() - started:.1f} s."
    )
