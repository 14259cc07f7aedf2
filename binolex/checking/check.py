"""Finds the pairs and lists of a draft that go against a settled order."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Literal, get_args

from binolex.checking import rewriting
from binolex.checking.drafts.reading import DRAFT_SUFFIXES, Draft, Markup
from binolex.checking.findings import Finding, review
from binolex.checking.style import Strictness, Style, plain_path, style_for
from binolex.checking.usage import Consultant, Consultants
from binolex.corpus.extraction.extractor import OtherLanguageError
from binolex.corpus.inputs.files import open_text
from binolex.corpus.inputs.paths import STDIN, as_paths, find_files
from binolex.errors import BinolexError, InputError, RequestError, check_choice
from binolex.paths import StrPath
from binolex.store.file.opening import shared_starter
from binolex.store.select.selection import Selectable, selection_of

Fixing = Literal["write", "diff"]

_GENERATED = {"node_modules", "site-packages", "_build", "_site"}


@dataclass(frozen=True)
class Skipped:
    """A file that was not checked, or not fixed."""

    file: str
    reason: str
    is_error: bool  # which being in another language is not
    see: str = ""


@dataclass(frozen=True)
class Checked:
    """How many pairs and lists some drafts have, and which of them are the wrong way round."""

    binomials: int
    findings: list[Finding]
    skipped: list[Skipped] = field(default_factory=list)
    diff: str = ""
    stores: list[str] = field(default_factory=list)  # the paths of those that were asked


def check_text(
    text: str,
    *,
    store: Selectable | None = None,
    style: Style | None = None,
    markup: Markup = "markdown",
) -> Checked:
    """What `check` gives, for a string. It asks the starter unless a store is given."""
    if not isinstance(text, str):
        raise RequestError(f"Give the text as a string, not {text!r:.60}.")
    check_choice("markup", markup, get_args(Markup))
    style = style or Style()
    draft = Draft.of_text(text, markup)
    with Consultants(selection_of(shared_starter() if store is None else store)) as asked:
        total, slips = review(draft, "text", asked.for_style(style), style)
    return Checked(total, [slip.finding for slip in slips], stores=list(map(str, asked.by_store)))


def check(
    store: Selectable,
    paths: StrPath | Iterable[StrPath],
    *,
    encoding: str | None = None,
    style: Style | None = None,
    strictness: Strictness | None = None,
    exclude: Iterable[str] = (),
    fix: Fixing | None = None,
) -> Checked:
    """Check files, the drafts in folders, or "-" for stdin, and with `fix`, mend them or show how.

    Each file has the nearest house style, unless one is given. `strictness` and `exclude` go on
    top of that. A file that cannot be checked is `skipped`, which is an error only if all are,
    and never for being in another language.
    """
    if fix is not None:
        check_choice("fix", fix, get_args(Fixing))
    given = as_paths(paths)
    if fix == "write" and STDIN in given:
        raise RequestError("Standard input cannot be rewritten. Name a file.", see="diff")
    nearest = cache(style_for)
    also = Style(
        strictness or "normal", exclude=tuple([exclude] if isinstance(exclude, str) else exclude)
    )
    results: list[Checked] = []
    failures: dict[Path, InputError] = {}
    with Consultants(selection_of(store)) as asked:
        for path in _drafts(given, failures):
            own = style or nearest(plain_path(path).parent)
            if not (own.excludes(path) or also.excludes(path)):
                own = replace(own, strictness=strictness or own.strictness)
                try:
                    results.append(_check_file(path, asked.for_style(own), own, encoding, fix))
                except InputError as error:
                    failures[path] = error
    skipped = [_skipped(path, error) for path, error in failures.items()]
    if skipped and not results and all(file.is_error for file in skipped):
        raise next(iter(failures.values()))
    return Checked(
        binomials=sum(result.binomials for result in results),
        findings=[finding for result in results for finding in result.findings],
        skipped=skipped + [file for result in results for file in result.skipped],
        diff="".join(result.diff for result in results),
        stores=list(map(str, asked.by_store)),
    )


def _drafts(given: list[Path], failures: dict[Path, InputError]) -> Iterator[Path]:
    """Each once. Of a folder's files, only those of a known kind are drafts."""
    found: dict[Path, Path] = {}
    for path in given:
        try:
            files = find_files([path], leave_out=[])
        except InputError as error:
            failures[path] = error
            continue
        for file in files:
            is_draft = file.suffix.lower() in DRAFT_SUFFIXES or file.is_dir()
            is_generated = _GENERATED.intersection(file.parts[len(path.parts) :])
            if not path.is_dir() or (is_draft and not is_generated):
                found.setdefault(file.resolve(), file)
    return iter(found.values())


def _skipped(path: Path, error: BinolexError) -> Skipped:
    reason = error.cause if isinstance(error, InputError) else str(error)
    if isinstance(error, OtherLanguageError):
        return Skipped(_name(path), "it does not look like English.", is_error=False)
    return Skipped(_name(path), reason, is_error=True, see=error.see)


def _name(path: Path) -> str:
    return "stdin" if path == STDIN else str(path)


def _check_file(
    path: Path, consultant: Consultant, style: Style, encoding: str | None, fix: Fixing | None
) -> Checked:
    with open_text(path, encoding, language=consultant.language) as file:
        draft = Draft.of(file)
        if file.warning:
            logging.getLogger("binolex").warning(f"{_name(path)}: {file.warning}.")
        total, slips = review(draft, _name(path), consultant, style)
    findings = [slip.finding for slip in slips]
    edits = [edit for slip in slips for edit in slip.edits]
    if not (fix and edits):
        return Checked(total, findings)
    if path.is_file():
        saved = rewriting.as_saved(path.read_bytes(), draft)
    else:  # a pipe cannot be rewritten, but it can have a diff
        saved = (draft.source, "") if fix == "diff" else None
    if saved is None:
        return Checked(total, [replace(finding, fixable=False) for finding in findings])
    old, codec = saved
    new = rewriting.edited(old, edits)
    if fix == "diff":
        return Checked(total, findings, diff=rewriting.unified_diff(_name(path), old, new))
    try:
        rewriting.replace_file(path, new.encode(codec))
    except BinolexError as error:
        return Checked(total, findings, [_skipped(path, error)])
    return Checked(total, [replace(finding, fixed=finding.fixable) for finding in findings])
