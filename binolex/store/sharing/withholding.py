"""Decides which metadata, and which long phrases, may go into an export that has no text."""

import re
from collections import defaultdict
from collections.abc import Iterable
from hashlib import blake2b

from binolex.errors import RequestError, did_you_mean
from binolex.records import TEXT_FIELDS, Document, Metadata, Value
from binolex.store.models.records import models
from binolex.store.read.coordinations import common_sets
from binolex.store.select.conditions import Condition
from binolex.store.select.scope import Scope
from binolex.text.spelling import field_name

_GROUPING = {
    *("year", "date", "decade", "century", "period", "author", "genre", "register", "type"),
    *("category", "topic", "domain", "medium", "language", "variety", "country", "gender"),
}
_PERSONAL = re.compile(r"name|user|mail|addr|street|phone|zip|post|path|file|url|(?:^|_)(?:ip|id)$")
_CONTACT = re.compile(r"[@\\]|://|^~?/|/.*/|/.*\.\w+$|^www\.")
_NUMBERS = re.compile(r"\d{5}|^\d+ \w+ ")  # of a telephone, or of a house
_WORDS_IN_A_LABEL, _WORDS_IN_A_NAME = 2, 6


class Withholding:
    """It keeps the keys that group documents, and those that the user names."""

    def __init__(self, scope: Scope, keep: Iterable[str], secret: bytes) -> None:
        self._secret, self._named = secret, set(map(field_name, keep))
        self.common_sets = common_sets(scope)
        values: dict[str, dict[Value, int]] = defaultdict(dict)
        for key, value, documents in scope.store.rows(
            f"""SELECT key, value, count(*) FROM document_sizes JOIN document_fields
            USING (document_id) WHERE {scope.with_copies} GROUP BY key, value"""
        ):
            values[key][value] = documents
        for key in self._named - values.keys() - {"id"}:
            raise RequestError(
                f"No document has the metadata key {key!r}.{did_you_mean(key, values)}", see="keep"
            )
        self.kept = sorted(key for key in values if key in self._named or _groups(key, values[key]))
        self.left_out = sorted(values.keys() - set(self.kept))
        for key in sorted(_keys_of_models(scope).intersection(self.left_out)):
            raise RequestError(
                f"The order model weighs documents by {key!r}, which would be left out. Keep it.",
                see="keep",
            )

    def document(self, name: str, metadata: Metadata, place: int) -> Document:
        kept = {
            key: value if key in self._named else self._safe(key, value)
            for key, value in metadata.items()
            if key in self.kept
        }
        is_file_name = re.fullmatch(r"[^@/\\]+\.\w{1,8}", name) is not None
        is_code = len(name.split()) == 1 and not _CONTACT.search(name)
        is_kept = is_file_name or is_code or "id" in self._named
        return Document(name if is_kept else self._stand_in(name), kept, place)

    def _safe(self, key: str, value: Value) -> Value:
        text, most = str(value), _WORDS_IN_A_NAME if key == "author" else _WORDS_IN_A_LABEL + 1
        is_plain = len(text.split()) <= most and not (
            _CONTACT.search(text) or _NUMBERS.search(text)
        )
        return value if is_plain else self._stand_in(text)

    def _stand_in(self, value: str) -> str:
        """Equal values stay equal, so an author is still one witness."""
        hashed = blake2b(value.lower().encode(), digest_size=5, key=self._secret)
        return f"withheld-{hashed.hexdigest()}"


def _keys_of_models(scope: Scope) -> set[str]:
    within = (model for model in models(scope.store) if set(model.corpora) <= set(scope.names))
    balances = [model.settings.get("balance", {}) for model in within]
    groups = {field_name(own["by"]) for own in balances if own.get("by")}
    return groups | {
        field_name(Condition.parse(own["older"]).key) for own in balances if own.get("older")
    }


def _groups(key: str, documents: dict[Value, int]) -> bool:
    """A key that is not a usual one must have a few short labels, shared by many documents."""
    if key in _GROUPING:
        return True
    is_shared = sum(documents.values()) >= 2 * len(documents) > 2
    are_labels = all(
        re.fullmatch(r"[\w -]{1,30}", str(value))
        and len(str(value).split()) <= _WORDS_IN_A_LABEL
        and not re.search(r"\d{5}|\d[ -]", str(value))
        for value in documents
    )
    return is_shared and are_labels and key not in TEXT_FIELDS and not _PERSONAL.search(key)
