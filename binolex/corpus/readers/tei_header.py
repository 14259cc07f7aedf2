"""A TEI document's title, author and their gender, and the date of the work, not of an edition."""

import re

from binolex.corpus.readers.xml_events import Event

_NOT_NAMES = {"affiliation", "email", "idno", "note", "sex", "gender"}
# The numbers are ISO 5218's, which TEI once asked for.
_GENDER_CODES = dict.fromkeys(("1", "m", "male"), "M") | dict.fromkeys(("2", "f", "female"), "F")
# A date inside one of these is a person's, or the digital edition's.
_NOT_OF_THE_WORK = {
    "author",
    "editor",
    "person",
    "respStmt",
    "revisionDesc",
    "title",
    "note",
    "acquisition",
    "provenance",
}
_DATE_ATTRIBUTES = ("when", "when-iso", "date", "notAfter", "from", "notBefore", "to")
_DATE = re.compile(r"(?<!\d)(?:0[1-9]\d\d|1\d{3}|20\d\d)(?:-[01]\d(?:-[0-3]\d)?(?!\d))?(?!\d)")
# Where the work's date may stand, from the surest down.
_PLACES = ("sent", "creation", "event", "setting", "firstEdition", "source", "docDate")
_LONG_UNPUBLISHED = 10  # years; DraCor then dates a play by its writing


class Header:
    def __init__(self, name: str) -> None:
        self._fields = {"id": name}
        self._name_parts: list[str] = []  # of the title or author that is being read
        self._dates: dict[str, list[str]] = {}

    def take(self, event: Event, opened: list[Event]) -> None:
        """`opened` are the elements around the event, with its own."""
        names = [element.value for element in opened]
        if "teiHeader" in names and (gender := _author_gender(event, names)):
            self._fields.setdefault("gender", _GENDER_CODES.get(gender.lower(), gender))
        if "teiHeader" in names and {"title", "author"} & set(names):
            self._read_name(event, names)
        elif not _NOT_OF_THE_WORK.intersection(names) and event.kind != "end":
            if event.kind == "start":
                text = " ".join(event.attributes.get(key, "") for key in _DATE_ATTRIBUTES)
            else:
                is_dated = {"date", "origDate", "docDate", "creation"} & set(names)
                has_attribute = opened[-1].attributes.keys() & set(_DATE_ATTRIBUTES)
                text = event.value if is_dated and not has_attribute else ""
            if (date := _DATE.search(text)) and (place := _place(opened, names)):
                self._dates.setdefault(place, []).append(date[0])

    def fields(self) -> dict[str, str]:
        dates = dict(self._dates)
        if written := dates.pop("written", None):
            public = min(dates.get("event", ["9999"]))
            if int(public[:4]) - int(written[0][:4]) > _LONG_UNPUBLISHED:
                dates["event"] = written
        date = next((min(dates[place]) for place in _PLACES if place in dates), "")
        return self._fields | {"year" if len(date) <= 4 else "date": date}

    def _read_name(self, event: Event, names: list[str]) -> None:
        field = next(name for name in reversed(names) if name in ("title", "author"))
        if event.kind == "text" and not _NOT_NAMES.intersection(names):
            self._name_parts.append(event.value)
        elif event.kind == "end" and event.value == field:
            if name := " ".join("".join(self._name_parts).split()):
                self._fields.setdefault(field, name)
            self._name_parts.clear()
        elif event.value in ("forename", "surname") and event.kind == "start":
            self._name_parts.append(" ")


def _author_gender(event: Event, names: list[str]) -> str:
    """From ELTeC's <authorGender key="F"/>, or from the author's own attribute or element."""
    given = event.attributes
    if names[-1:] == ["authorGender"] or ("author" in names and names[-1] in ("sex", "gender")):
        text = event.value if event.kind == "text" else ""
        return (given.get("key") or given.get("value") or text).strip()
    return (given.get("gender") or given.get("sex") or "").strip() if "author" in names else ""


def _place(opened: list[Event], names: list[str]) -> str | None:
    types = {element.value: element.attributes.get("type", "") for element in opened}
    if "correspAction" in types:
        return "sent" if types["correspAction"] in ("sent", "") else None
    if "creation" in types or "origDate" in types:
        return "creation"
    if "event" in types:
        return {"written": "written", "print": "event", "premiere": "event"}.get(types["event"])
    if "setting" in types or "docDate" in types:
        return "setting" if "setting" in types else "docDate"
    if "sourceDesc" not in names or types.get("bibl") == "digitalSource":
        return None
    return "firstEdition" if types.get("bibl") == "firstEdition" else "source"
