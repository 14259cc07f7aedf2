"""Commands that list binomials and show the lines behind them."""

from dataclasses import replace
from itertools import chain
from typing import Annotated, Literal

from typer import Argument, Context, Option

import binolex
from binolex.cli import options
from binolex.cli.kwic import show_lines
from binolex.cli.render import one_more, row_limit, show_records, terminal_width
from binolex.cli.session import note_corpora, selected
from binolex.cli.terminal import note
from binolex.errors import RequestError
from binolex.store.corpora import metadata_keys, scope_of


def binomials(
    context: Context,
    pattern: Annotated[
        list[str] | None,
        Argument(metavar="[PATTERN]", help='A word, or a phrase with wildcards: "* and pepper".'),
    ] = None,
    pos: Annotated[
        list[str] | None, Option(metavar="TAG", help="Only this part of speech: noun, verb, adj…")
    ] = None,
    min_count: Annotated[int, Option(min=0, metavar="N", help="Both orders together.")] = 1,
    frozen: Annotated[bool, Option("--frozen", help="Only pairs with a fixed order.")] = False,
    reversible: Annotated[
        bool, Option("--reversible", help="Only pairs that go both ways.")
    ] = False,
    sort: Annotated[
        Literal["count", "documents", "fixedness", "balance", "dispersion", "alphabetical"],
        Option(help="What comes first."),
    ] = "count",
    by: options.By = None,
    corpora: options.Corpora = None,
    where: options.Where = None,
    unit: options.Unit = "lemma",
    conjunction: options.Conjunction = "and",
    adjectives: options.Adjectives = False,
    names: options.Names = False,
    hyphenated: options.Hyphenated = False,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """List pairs, with their counts in both orders.

    Example: binolex binomials "* and pepper" --min-count 5
    """
    if frozen and reversible:
        raise RequestError("No pair is both frozen and reversible. Give one of the two options.")
    store, limit = selected(context, corpora, where), row_limit(limit, output)
    found = binolex.binomials(
        store,
        " ".join(pattern or ()),
        unit=unit,
        counted=replace(
            options.counted(conjunction, adjectives, names, hyphenated), pos=tuple(pos or ())
        ),
        min_count=min_count,
        only="frozen" if frozen else "reversible" if reversible else None,
        sort=sort,
        by=by,
        limit=limit if by else one_more(limit),
    )
    hidden = [
        "a",
        "b",
        "low",
        "high",
        "ratio",
        *["per_million", "dispersion"] * ((terminal_width() or 200) < 105 and sort != "dispersion"),
        *["status"] * (not any(row.status for row in found)),
    ]
    omitted, renamed = ["group"] * (not by), {"group": by or ""}
    show_records(
        binolex.Binomial,
        found,
        output,
        None if by else limit,
        hidden=hidden,
        omitted=omitted,
        renamed=renamed,
    )
    note_corpora(store)


def concord(
    context: Context,
    query: Annotated[
        list[str],
        Argument(
            metavar="QUERY...",
            help="A word; two words, for their binomials in both orders; or a quoted phrase. "
            "* is any word or any letters, and ? one letter.",
        ),
    ],
    literal: Annotated[
        bool, Option("--literal", help="Match word for word, whether or not it is a binomial.")
    ] = False,
    sample: Annotated[
        int | None, Option(min=1, metavar="N", help="Draw this many lines at random.")
    ] = None,
    seed: options.Seed = 0,
    corpora: options.Corpora = None,
    where: options.Where = None,
    unit: options.Unit = "lemma",
    conjunction: options.Conjunction = "and",
    adjectives: options.Adjectives = False,
    names: options.Names = False,
    hyphenated: options.Hyphenated = False,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Show a word, a pair or a phrase in its sentences.

    Example: binolex concord salt pepper --sample 20
    """
    store = selected(context, corpora, where)
    limit = row_limit(sample if limit is None else limit, output)
    is_pair = len(query) == 2 and not any(" " in word.strip() for word in query)
    first, other = query if is_pair else (" ".join(query), None)
    counted = options.counted(conjunction, adjectives, names, hyphenated)

    def search(word_for_word: bool) -> "chain[binolex.Line] | None":
        lines = binolex.concord(
            store,
            first or "",
            other,
            literal=word_for_word,
            unit=unit,
            counted=counted,
            sample=sample,
            seed=seed,
        )
        return chain([line], lines) if (line := next(lines, None)) else None

    lines = search(literal)
    if lines is None and not literal and (lines := search(True)):
        note("No binomial is counted for these words. These lines match them word for word.")
    keys = [] if output == "table" else metadata_keys(scope_of(store))
    show_lines(lines or iter(()), keys, output, limit)
    note_corpora(store)
