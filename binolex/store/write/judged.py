"""What a judgement keeps of its token, so that it can be found or added again."""

import json
from dataclasses import dataclass, replace

from binolex.records import Conjunct, Span
from binolex.text.items import as_pair


@dataclass(frozen=True)
class JudgedPair:
    char_end: int
    first: Conjunct
    second: Conjunct
    conjunction: tuple[str, str]

    extent = 0

    def stored(self) -> str:
        return json.dumps([self.char_end, self.first, self.second, self.conjunction])

    def withheld(self) -> "JudgedPair":
        return self

    @property
    def phrase(self) -> str:
        return " ".join(filter(None, [self.first.form, self.conjunction[0], self.second.form]))


@dataclass(frozen=True)
class JudgedCoordination:
    char_end: int
    items: tuple[str, ...]
    spans: tuple[Span, ...]  # from its own start
    conjunction: tuple[str, str]
    pos: str

    @property
    def extent(self) -> int:
        return self.spans[-1][1]

    def stored(self) -> str:
        return json.dumps(vars(self))

    def withheld(self) -> "JudgedCoordination":
        """For a store without text. The spans give the items back once their sentence is there."""
        return replace(self, items=tuple(f"{item[0]}…" for item in self.items))

    @property
    def phrase(self) -> str:
        return f" {self.conjunction[0]} ".join(as_pair(self.items))


JudgedToken = JudgedPair | JudgedCoordination


def parse_token(stored: str) -> JudgedToken:
    data = json.loads(stored)
    if isinstance(data, list):
        end, first, second, conjunction = data
        return JudgedPair(end, Conjunct(*first), Conjunct(*second), tuple(conjunction))
    spans = tuple((start, end) for start, end in data["spans"])
    items, conjunction = tuple(data["items"]), tuple(data["conjunction"])
    return JudgedCoordination(data["char_end"], items, spans, conjunction, data["pos"])
