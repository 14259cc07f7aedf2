"""Commands that build the models."""

from pathlib import Path
from typing import Annotated

from typer import Context, Option

import binolex
from binolex.cli import options
from binolex.cli.selecting import DOCUMENTS, Adjectives, Corpora, Where, selected, selecting
from binolex.cli.terminal import counted, note, progress_bar
from binolex.store.select.selection import Selection


def everything(
    context: Context, corpus: Corpora = None, where: Where = None, seed: options.Seed = 0
) -> None:
    """Build a model, or with no name, all of them.

    Example: binolex build
    """
    if context.invoked_subcommand is None:
        selection = selected(context, writes=True, corpus=corpus, where=where)
        with progress_bar("Learning") as progress:
            built = binolex.build(selection, seed=seed, progress=progress)
        for model in built:
            _report(model)
    elif corpus or where or seed:
        context.fail(f"Put the options after `build {context.invoked_subcommand}`.")


def _report(built: "binolex.ClassesBuilt | binolex.OrderBuilt") -> None:
    if isinstance(built, binolex.ClassesBuilt):
        learned = f"{built.word_classes} word classes and {built.context_classes:,} context classes"
        sample = f" (the classes from an even {built.share_read:.0%} of them)" * (
            built.share_read < 1
        )
        source = f"{built.tokens:,} tokens{sample}"
    else:
        learned = f"{'classes, and ' * built.built_classes}the order of {built.words:,} words"
        source = counted(built.pairs, "adjective pair" if built.adjectives else "pair")
    note(f"Learned {learned} from {source} of {', '.join(built.corpora)}.")


@selecting(*DOCUMENTS, writes=True)
def classes(
    selection: Selection,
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
    seed: options.Seed = 0,
) -> None:
    """Learn graded classes of words and contexts from the corpus's words.

    Example: binolex build classes --word-classes 45
    """
    with progress_bar("Learning classes") as progress:
        built = binolex.build_classes(
            selection,
            word_classes=word_classes,
            context_classes=context_classes,
            left=left,
            right=right,
            word_form=word_form,
            rounds=rounds,
            seed=seed,
            progress=progress,
        )
    _report(built)


@selecting(*DOCUMENTS, writes=True)
def order(
    selection: Selection,
    gold: Annotated[
        Path | None, Option(metavar="FILE", help="Fit the mixing weights on this sheet of counts.")
    ] = None,
    balance: Annotated[
        str | None, Option(metavar="KEY", help="Let no one genre, or other group, decide a pair.")
    ] = None,
    older: Annotated[
        str | None,
        Option(metavar="CONDITION", help='Never let these outvote the rest: "year<1950".'),
    ] = None,
    reference: Annotated[
        Path | None, Option(metavar="FILE", help='More evidence: a table of rates of "A and B".')
    ] = None,
    adjectives: Adjectives = False,
    seed: options.Seed = 0,
) -> None:
    """Learn the models constraints, analogy and combined, and first the classes if there are none.

    Example: binolex build order
    """
    with progress_bar("Learning orders") as progress:
        built = binolex.build_order(
            selection,
            adjectives=adjectives,
            gold=gold,
            balance=balance,
            older=older,
            reference=reference,
            seed=seed,
            progress=progress,
        )
    _report(built)
