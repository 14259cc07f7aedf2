import io

import pytest

import binolex
from tests.helpers import tagged, varied

DRAFT = """# Notes

The ﬁrst drawer was full of odds and ends, and the se-
cond held **ends** and
odds.

```
She kept the ends and odds there.
```

Both women and men came, and she typed `ends and odds` twice.
"""


def test_a_finding_has_its_line_and_column_and_code_is_skipped(cli, write):
    result = cli("check", write("draft.md", DRAFT).name)
    assert result.status == 1
    assert result.out.startswith('draft.md:4:13: "ends and odds" is usually "odds and ends" (')
    assert result.out.count("\n") == 1


def test_a_clean_draft_passes_from_standard_input(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"It held odds and ends.")))
    assert (cli("check").status, cli("check", "missing.md").status) == (0, 2)


def test_an_order_that_many_documents_use_is_no_mistake(store, write):
    def add(phrase, documents):
        for number in range(documents):
            write(f"in/{phrase}{number}.tagged", varied(phrase))
        binolex.ingest(store, "in")

    draft = write("draft.txt", "She washed the plates and cups.")
    add("cups and plates", 200)
    add("plates and cups", 9)
    assert len(binolex.check(store, draft).findings) == 1
    add("plates and cups", 10)
    assert binolex.order(store, "cups", "plates").reversibility == "frozen"
    assert binolex.check(store, draft).findings == []


def test_copies_of_one_slip_do_not_make_it_usual(store, write):
    for number in range(80):
        write(f"in/{number}.tagged", varied("cups and plates") + tagged("plates and cups"))
    binolex.ingest(store, "in")
    assert (
        len(binolex.check(store, write("draft.txt", "She washed the plates and cups.")).findings)
        == 1
    )


@pytest.mark.parametrize(
    "line",
    [
        '<div class="ends">A &amp; B kept <b>the</b> ends and odds there.</div>',
        "| a | b |\n|-|-|\n| x \\| y | She kept the ends and odds there. |",
        "> - See [the box](http://a.org/ends) &amp; `ends` for the ends and odds there.",
    ],
)
def test_markup_never_moves_a_findings_column(line, write):
    with binolex.open_starter() as starter:
        (found,) = binolex.check(starter, write("a.md", line)).findings
    assert line.split("\n")[found.line - 1][found.column - 1 :].startswith("ends and odds")
