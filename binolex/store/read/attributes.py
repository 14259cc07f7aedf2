"""Reads an attribute of many types or items at once, as one text with a value on each line."""

import json
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from binolex.arrays import Ints, parse_numbers
from binolex.records import Attribute
from binolex.store.file.connection import Database

Table = Literal["types", "items"]


class Column(NamedTuple):
    """Values on lines, and the id of each line. The first line is empty, and has the id 0."""

    ids: Ints
    lines: str


def state(store: Database, table: Table) -> tuple[int, object]:
    """The last id, and a token that changes if rows are deleted and their ids used again."""
    ((last, *newest),) = store.rows(
        f"""SELECT coalesce(max(id), 0), (SELECT max(last_block) FROM segments),
            (SELECT marks FROM sources ORDER BY id DESC) FROM {table}"""
    )
    return last, newest


def column(store: Database, table: Table, attribute: Attribute) -> Column:
    last, _ = state(store, table)
    lines = _lines(store.value(f"SELECT {_joined(table, attribute)} FROM {table} NOT INDEXED"))
    if lines.count("\n") == last:
        return Column(np.arange(last + 1, dtype=np.int32), lines)
    ids = store.value(f"SELECT group_concat(id) FROM {table} NOT INDEXED")
    return Column(np.append(0, parse_numbers(ids)), lines)


def column_of(store: Database, table: Table, attribute: Attribute, ids: Ints) -> Column:
    sql = f"""SELECT {_joined(table, attribute)}
        FROM json_each(?) CROSS JOIN {table} ON {table}.id = value"""
    return Column(np.append(0, ids), _lines(store.value(sql, [json.dumps(ids.tolist())])))


def starting_with(
    store: Database, table: Table, attribute: Attribute, beginnings: Sequence[tuple[str, bool]]
) -> Column:
    """The rows whose value starts with one of some texts, found through an index.

    Each beginning is a text and whether it is the whole value. Forms have no index, so a form is
    looked up by its word.
    """
    bounds = [(text, text if is_whole else text + "\U0010ffff") for text, is_whole in beginnings]
    indexed = _name(table, "lemma" if attribute == "lemma" else "word")
    ((ids, values),) = store.rows(
        f"""SELECT group_concat({table}.id), {_joined(table, attribute)}
        FROM json_each(?) CROSS JOIN {table}
        ON {indexed} BETWEEN json_extract(value, '$[0]') AND json_extract(value, '$[1]')""",
        [json.dumps(bounds)],
    )
    return Column(np.append(0, parse_numbers(ids)), _lines(values))


def _name(table: Table, attribute: Attribute) -> str:
    return "form" if (table, attribute) == ("items", "word") else attribute


def _joined(table: Table, attribute: Attribute) -> str:
    """No stored text has this separator, but a token of an annotated file may hold a line break."""
    return f"group_concat(coalesce({_name(table, attribute)}, ''), char(31))"


def _lines(joined: str | None) -> str:
    return "" if joined is None else "\n" + joined.replace("\n", " ").replace("\x1f", "\n")
