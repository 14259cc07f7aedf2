"""The input formats, and which one a file is in."""

from collections.abc import Callable
from dataclasses import dataclass

from binolex.corpus.inputs.files import TextFile
from binolex.corpus.readers import (
    candc,
    coca,
    conllu,
    delimited,
    jsonl,
    markdown,
    mediawiki,
    parlamint,
    subtitles,
    tagged,
    tei,
    text,
    tokenised,
    vertical,
    web_page,
    wikiextractor,
)
from binolex.corpus.readers.items import Reader, ReadOptions
from binolex.corpus.readers.refusals import refuse_unreadable
from binolex.errors import RequestError, did_you_mean


@dataclass(frozen=True)
class Format:
    name: str
    read: Reader
    suffixes: tuple[str, ...] = ()
    looks_like: Callable[[TextFile], bool] = lambda _: False


# A file whose name settles nothing is tried against these in order.
FORMATS = {
    entry.name: entry
    for entry in (
        Format("jsonl", jsonl.read, (".jsonl", ".ndjson", ".json"), jsonl.looks_like),
        Format("conllu", conllu.read, (".conllu", ".conllup"), conllu.looks_like),
        Format("candc", candc.read, (".candc", ".grs"), candc.looks_like),
        Format("mediawiki", mediawiki.read, (), mediawiki.looks_like),
        Format("tei", tei.read, (".tei",), tei.looks_like),
        Format("bnc", tei.read),
        Format("html", web_page.read, (".html", ".htm", ".xhtml"), web_page.looks_like),
        Format("wikiextractor", wikiextractor.read, (), wikiextractor.looks_like),
        Format("wlp", coca.read_wlp, (".wlp",), coca.looks_like_wlp),
        Format("coca", coca.read_text, (), coca.looks_like_text),
        Format("parlamint", parlamint.read, (), parlamint.looks_like),
        Format("subtitles", subtitles.read, (".srt", ".vtt", ".ass", ".ssa"), subtitles.looks_like),
        Format("docx", web_page.read),
        Format("pdf", text.read),
        Format("vertical", vertical.read, (".vrt", ".vert", ".vertical"), vertical.looks_like),
        Format("tagged", tagged.read, (".tagged", ".pos"), tagged.looks_like),
        Format("csv", delimited.read, (".csv",), delimited.looks_like),
        Format("tsv", delimited.read, (".tsv", ".tab")),
        Format("markdown", markdown.read, (".md", ".markdown")),
        Format("tokens", tokenised.read, (".tokens", ".tok")),
        Format("text", text.read, (), lambda _: True),
    )
}


def named_format(name: str) -> Format:
    if name.lower() not in FORMATS:
        raise RequestError(
            f"Unknown input format {name!r}. The formats are: {', '.join(FORMATS)}."
            + did_you_mean(name, FORMATS)
        )
    return FORMATS[name.lower()]


def format_of(file: TextFile, options: ReadOptions) -> Format:
    if file.converted_from:
        return FORMATS[file.converted_from]
    if options.input_format:
        return named_format(options.input_format)
    by_name = (entry for entry in FORMATS.values() if file.suffix in entry.suffixes)
    found = next(by_name, None) or next(e for e in FORMATS.values() if e.looks_like(file))
    if found.name == "tsv" and not delimited.has_header(file, options):
        in_columns = (FORMATS[name] for name in ("wlp", "vertical"))
        return next((entry for entry in in_columns if entry.looks_like(file)), found)
    if found.name in ("text", "tagged", "tokens"):
        refuse_unreadable(file)
    # Other XML would have its tags counted as words. The TEI reader says what to do instead.
    is_xml = file.suffix == ".xml" or file.head.startswith("<?xml")
    return FORMATS["tei"] if found.name == "text" and is_xml and file.head.strip() else found
