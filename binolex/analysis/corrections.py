"""The user's own judgements: a false hit, a missed one, a pair that is a fixed phrase."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import get_args

from binolex.corpus.extraction.conjuncts import conjunct, distinguish
from binolex.corpus.inputs.paths import StrPath
from binolex.corpus.inputs.tables import read_table
from binolex.corpus.inputs.workbooks import open_sheet
from binolex.counts.marks import same_phrases
from binolex.errors import InputError, RequestError, check_choice
from binolex.records import WordPair
from binolex.sheets.marks import mark_status
from binolex.store.corpora import all_corpora, find_corpus
from binolex.store.judgements import JudgedToken, Judging, Verdict, token_at
from binolex.store.marks import set_mark
from binolex.store.phrases import settle_phrases
from binolex.store.selection import Selectable, store_of
from binolex.store.sentences import fetch_sentence
from binolex.text.languages import conjunctions
from binolex.text.spelling import can_be_conjunct, fold, typed_word
from binolex.text.tagsets import named_pos
from binolex.text.tokens import split_tokens
from binolex.text.typed_pairs import as_words

_PLACE = re.compile(r"\s*(\d{1,18})[:@](\d{1,9})\s*")
_VERDICTS: dict[str, Verdict] = {
    **dict.fromkeys(("reject", "rejected", "no"), "rejected"),
    **dict.fromkeys(("add", "added"), "added"),
}


def judge_tokens(
    store: Selectable, verdict: Verdict, places: Iterable[str], *, pos: str = "NOUN"
) -> list[tuple[int, str]]:
    """Reject or add tokens by their lines' ids, all or none. Gives each judgement's id and pair."""
    check_choice("verdict", verdict, get_args(Verdict))
    places = [places] if isinstance(places, str) else places
    with _judging(store) as judging:
        return [_judge(judging, verdict, *_parse(place), named_pos(pos)) for place in places]


@contextmanager
def _judging(store: Selectable) -> Iterator[Judging]:
    with store_of(store).writing() as connection:
        yield Judging(store_of(store))
        settle_phrases(connection)


def _parse(place: str) -> tuple[int, int]:
    if (match := _PLACE.fullmatch(place)) is None:
        raise RequestError(
            f"{place!r} is not the id of a line. Give one such as 12@34.", see="concord()"
        )
    return int(match[1]), int(match[2])


def _judge(
    judging: Judging, verdict: Verdict, sentence_id: int, start: int, pos: str, match: str = ""
) -> tuple[int, str]:
    store = judging.store
    sentence = fetch_sentence(store, sentence_id)
    if not sentence.text.startswith(match, start):
        raise RequestError(
            f"Line {sentence_id}@{start} no longer reads {match!r}. Look it up again.",
            see="concord()",
        )
    held = token_at(store, sentence_id, start)
    if verdict == "rejected" and held is None:
        raise RequestError(
            f"No binomial is counted at {sentence_id}@{start}, so there is none to reject."
        )
    if verdict == "added" and held and not held[1]:
        raise RequestError(f"{held[0].phrase!r} at {sentence_id}@{start} is counted already.")
    language = find_corpus(store, sentence.corpus).language
    token = held[0] if held else _token(sentence.text, start, pos, language)
    return judging.record(sentence_id, start, verdict, token), token.phrase


def _token(text: str, start: int, pos: str, language: str) -> JudgedToken:
    forms, roles = split_tokens(text[start : start + 300])[:3], conjunctions(language)
    words = [fold(form, language) for form in forms]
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


def judge_sheet(store: Selectable, path: StrPath) -> list[tuple[int, str]]:
    """Lines of a concordance, with a column `judgement`. All or none."""
    wanted = ("sentence_id", "char_start", "judgement")
    found = []
    is_header = set(wanted).issubset
    with open_sheet(Path(path), is_header) as file, _judging(store) as judging:
        table = read_table(file, is_header, ", ".join(wanted))
        for line, cells in table.rows:
            row = dict(zip(table.names, map(str.strip, cells), strict=True))
            try:
                if (typed := typed_word(row["judgement"])) in _VERDICTS:
                    place = _parse("@".join(row[name].removesuffix(".0") for name in wanted[:2]))
                    pos, match = named_pos(row.get("pos") or "NOUN"), row.get("match", "")
                    found.append(_judge(judging, _VERDICTS[typed], *place, pos, match))
                elif typed not in ("", "keep", "yes", "ok"):
                    raise RequestError(f"The judgement {typed!r} is not reject, add or keep.")
            except RequestError as error:
                raise InputError(str(error), line, see=error.see) from error
    return found


def undo_judgements(store: Selectable, ids: Iterable[int]) -> None:
    """Take back judgements of tokens, all or none."""
    with _judging(store) as judging:
        for number in ids:
            judging.undo(number)


def mark_pairs(store: Selectable, statuses: dict[WordPair, str | None]) -> None:
    """Mark phrases as lexicalised, semi or both, in all their spellings. None takes a mark off."""
    store = store_of(store)
    languages = {corpus.language for corpus in all_corpora(store)}
    only_language = min(languages) if len(languages) == 1 else ""
    pairs = [as_words(a, b, only_language) for a, b in statuses]
    with store.writing() as connection:
        for language in languages:
            for a, b in chain.from_iterable(same_phrases(store, language, pairs)):
                set_mark(connection, (a, b), None)
        for pair, status in zip(pairs, statuses.values(), strict=True):
            set_mark(connection, pair, status and mark_status(status))
