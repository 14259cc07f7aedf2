"""The command that shows the trees of classes, and exports them."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

import binolex
from binolex.cli import options
from binolex.cli.plots.figures import check_plot
from binolex.cli.plots.models import plot_tree
from binolex.cli.render import row_limit, show_records
from binolex.cli.sample import with_classes
from binolex.cli.selecting import (
    note_model,
    selecting,
)
from binolex.cli.tables import fitted
from binolex.cli.terminal import note
from binolex.errors import RequestError
from binolex.store.file.files import new_file
from binolex.store.select.selection import Selection
from binolex.usage.gap_mark import GAP

_LEAVES_SHOWN = 130


@selecting("corpus")
def classes(
    selection: Selection,
    query: Annotated[
        str | None,
        Argument(
            metavar="[WORD|CLASS]",
            help="A word, for its classes; or the number of a class or of a branch.",
        ),
    ] = None,
    kind: Annotated[Literal["word", "context"], Option(help="Which of the two trees.")] = "word",
    of: Annotated[
        str | None, Option(metavar="CONTEXT", help='Give the classes of a context: "the _ of".')
    ] = None,
    paths: Annotated[Path | None, Option(metavar="FILE", help="Write a Brown paths file.")] = None,
    vectors: Annotated[
        Path | None, Option(metavar="FILE", help="Write word vectors in word2vec's text format.")
    ] = None,
    plot: options.Plot = None,
    force: options.Force = False,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Show a word's classes, or the tree of word classes or of context classes.

    Example: binolex classes bank
    """
    check_plot(plot, force)
    selection = with_classes(selection)
    number = _class_number(selection, query or "", kind)
    if query and of is not None:
        raise RequestError("Give a word or a class, or else --of CONTEXT, but not both.")
    if query and GAP.search(query):
        of, query = query, None
    if plot and number is None and (query or of) is not None:
        raise RequestError("--plot draws a tree. Give it no word, or the number of a branch.")
    if paths or vectors:
        _write(paths, binolex.brown_paths(selection), force)
        _write(vectors, binolex.word2vec_lines(selection), force)
    elif of is not None:
        show_records(binolex.ClassShare, binolex.place_context(selection, of), output, limit)
    elif query is not None and number is None:
        show_records(binolex.ClassShare, binolex.classes_of(selection, query, kind), output, limit)
    else:
        tree = binolex.class_tree(selection, kind, under=number)
        tips = _tips(tree, _LEAVES_SHOWN if limit is None else limit)
        if plot:
            plot_tree(plot, tree, tips)
        if output == "table":
            _draw(tree, tips)
        if number is not None and tree[0].leaf:
            associated = binolex.associated_classes(selection, kind, number)
            show_records(binolex.ClassShare, associated, output, row_limit(limit, output))
        elif output != "table":
            show_records(binolex.Branch, tree, output, limit)
        if kind == "context":
            note("These counts are estimates from a sample, with 90% intervals.")
    note_model(selection, "classes")


def _class_number(selection: Selection, query: str, kind: str) -> int | None:
    """A year is a word, if there is no class of that number."""
    from binolex.usage.model import usage_model

    if not query.strip().isdecimal():
        return None
    model = usage_model(selection)
    return (
        None if int(query) not in model.nodes(kind) and model.knows(query.strip()) else int(query)
    )


def _write(path: Path | None, lines: Iterable[str], force: bool) -> None:
    if path:
        with (
            new_file(path, force) as draft,
            draft.open("w", encoding="utf-8", newline="\n") as file,
        ):
            file.writelines(lines)
        note(f"Wrote {path}.")


def _tips(tree: list["binolex.Branch"], most: int) -> list["binolex.Branch"]:
    """The classes to show. Where there are too many, the closest are shown as their branch."""
    forks = sorted((branch.number for branch in tree if not branch.leaf), reverse=True)
    opened = set(forks[: most - 1] if most else forks)  # later merges join less alike classes
    return [b for b in tree if b.number not in opened and (b.parent in opened or b is tree[0])]


def _draw(tree: list["binolex.Branch"], tips: list["binolex.Branch"]) -> None:
    paths = [tip.path[len(tree[0].path) :] for tip in tips]
    depth = max(map(len, paths))
    for tip, path in zip(tips, paths, strict=True):
        first_new = len(path.rstrip("0"))  # the turns up to here were drawn on earlier lines
        older = "".join("│" if turn == "0" else " " for turn in path[: max(first_new - 1, 0)])
        lines = (older + "└" * bool(first_new) + "┬" * (len(path) - first_new)).ljust(
            depth + 1, "─"
        )
        label = f"{tip.number}{'' if tip.leaf else '+'}"
        margin = "" if tip.count_high is None else f" ±{tip.count_high - tip.count:<7,}"
        described = f"{tip.tag:<5} {tip.pattern:<26} {tip.members}"
        print(fitted(f"{lines} {label:<5} {tip.count:>10,}{margin}  {described}"))
    if not all(tip.leaf for tip in tips):
        note("A number with + is a branch. Give that number to open it, or --limit 0 for all.")
