"""The user's own judgements: a false hit, a missed one, a pair that is a fixed phrase."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import get_args

from binolex.corpus.extraction.conjuncts import can_be_conjunct, conjunct, distinguish
from binolex.corpus.inputs.paths import StrPath
from binolex.corpus.inputs.tables import read_table
from binolex.corpus.inputs.workbooks import open_sheet
from binolex.errors import InputError, RequestError, check_choice
from binolex.ordering.order import as_words
from binolex.sheets.pairs import read_sheet
from binolex.store import judgements
from binolex.store.connection import Store
from binolex.store.corpora import find_corpus
from binolex.store.judgements import JudgedToken, Verdict
from binolex.store.pairs import WordPair
from binolex.store.sentences import fetch_sentence
from binolex.text.languages import conjunctions
from binolex.text.spelling import fold, typed_word
from binolex.text.tagsets import named_pos
from binolex.text.tokens import split_tokens

_PLACE = re.compile(r"\s*(\d{1,18})[:@](\d{1,9})\s*")
_STATUSES = {
    **dict.fromkeys(("", "lexicalised", "lexicalized", "yes"), "lexicalised"),
    **dict.fromkeys(("semi", "semi-lexicalised", "semi-lexicalized"), "semi-lexicalised"),
    **dict.fromkeys(("both", "both orders", "both-orders", "in both orders"), "in both orders"),
}
_VERDICTS: dict[str, Verdict] = {
    **dict.fromkeys(("reject", "rejected", "no"), "rejected"),
    **dict.fromkeys(("add", "added"), "added"),
}


def judge_tokens(
    store: Store, verdict: Verdict, places: Iterable[str], *, pos: str = "NOUN"
) -> list[tuple[int, str]]:
    """Places are ids from `concord`. Returns each judgement's id and phrase. All or none."""
    check_choice("verdict", verdict, get_args(Verdict))
    places = [places] if isinstance(places, str) else places
    with store.writing():
        return [_judge(store, verdict, *_parse(place), named_pos(pos)) for place in places]


def _parse(place: str) -> tuple[int, int]:
    if (match := _PLACE.fullmatch(place)) is None:
        raise RequestError(
            f"{place!r} is not the id of a line. Give one such as 12@34.", see="concord()"
        )
    return int(match[1]), int(match[2])


def _judge(
    store: Store, verdict: Verdict, sentence_id: int, start: int, pos: str, match: str = ""
) -> tuple[int, str]:
    sentence = fetch_sentence(store, sentence_id)
    if not sentence.text.startswith(match, start):
        raise RequestError(
            f"Line {sentence_id}@{start} no longer reads {match!r}. Look it up again.",
            see="concord()",
        )
    held = judgements.token_at(store, sentence_id, start)
    if verdict == "rejected" and held is None:
        raise RequestError(
            f"No binomial is counted at {sentence_id}@{start}, so there is none to reject."
        )
    if verdict == "added" and held and not held[1]:
        raise RequestError(f"{held[0].phrase!r} at {sentence_id}@{start} is counted already.")
    language = find_corpus(store, sentence.corpus).language
    token = held[0] if held else _token(sentence.text, start, pos, language)
    return judgements.record(store.connection, sentence_id, start, verdict, token), token.phrase


def _token(text: str, start: int, pos: str, language: str) -> JudgedToken:
    forms, roles = split_tokens(text[start : start + 300])[:3], conjunctions(language)
    words = list(map(fold, forms))
    mid_word = start > 0 and text[start - 1 : start].isalnum()
    if mid_word or len(words) < 3 or words[1] not in roles or not all(map(can_be_conjunct, words)):
        raise RequestError(
            f'The line must start at "word and word", but reads {" ".join(forms)!r}. '
            "Find its id word for word.",
            see="concord(literal=True)",
        )
    end = start
    for form in forms:
        end = text.index(form, end) + len(form)
    pair = distinguish(
        conjunct(words[0], pos, None, language), conjunct(words[2], pos, None, language)
    )
    return JudgedToken(end, *pair, (words[1], roles[words[1]]))


def judge_sheet(store: Store, path: StrPath) -> list[tuple[int, str]]:
    """Lines of a concordance, with a column `judgement`. All or none."""
    wanted = ("sentence_id", "char_start", "judgement")
    found = []
    with open_sheet(Path(path)) as file, store.writing():
        table = read_table(file, lambda names: set(wanted) <= set(names), ", ".join(wanted))
        for line, cells in table.rows:
            row = dict(zip(table.names, map(str.strip, cells), strict=True))
            try:
                if (typed := typed_word(row["judgement"])) in _VERDICTS:
                    place = _parse("@".join(row[name].removesuffix(".0") for name in wanted[:2]))
                    found.append(
                        _judge(
                            store,
                            _VERDICTS[typed],
                            *place,
                            named_pos(row.get("pos") or "NOUN"),
                            row.get("match", ""),
                        )
                    )
                elif typed not in ("", "keep", "yes", "ok"):
                    raise RequestError(f"The judgement {typed!r} is not reject, add or keep.")
            except RequestError as error:
                raise InputError(str(error), line, see=error.see) from error
    return found


def undo_judgements(store: Store, ids: Iterable[int]) -> None:
    with store.writing() as connection:
        for number in ids:
            judgements.undo(connection, number)


def mark_pairs(store: Store, statuses: dict[WordPair, str | None]) -> None:
    """A status is lexicalised, semi or both. None takes the mark off."""
    with store.writing() as connection:
        for pair, status in statuses.items():
            judgements.set_mark(connection, as_words(*pair), status and _status(status))


def _status(typed: str) -> str:
    if typed_word(typed) not in _STATUSES:
        raise RequestError(f"The status {typed!r} is not lexicalised, semi or both.")
    return _STATUSES[typed_word(typed)]


def read_marks(path: StrPath, default: str = "lexicalised") -> dict[WordPair, str]:
    """A sheet of pairs, perhaps with a column `status`. One may be listed both ways."""
    sheet, listed = read_sheet(path), dict[WordPair, str]()
    column = sheet.column("status")
    for row in sheet.rows:
        try:
            a, b = typed_word(row.a), typed_word(row.b)
            status = _status((row.cells[column].strip() if column is not None else "") or default)
            if a != b:
                listed[as_words(a, b)] = "in both orders" if listed.pop((b, a), None) else status
        except RequestError as error:
            raise InputError(str(error), row.line, str(path)) from error
    return listed
