import pytest

import binolex
from binolex.text.dates import parse_date

SAID = "She washed the cups and plates."


def dates(store):
    return [(group.group, group.documents) for group in binolex.group_sizes(store, "date")]


def table(column, *cells):
    return f"{column};text\n" + "".join(f"{cell};{SAID} It was {cell}.\n" for cell in cells)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        *((day, "1994-03-17") for day in ("17/03/1994", "3/17/94", "17.3.1994", "19940317")),
        *((day, "1994-03-17") for day in ("March 17th, 1994", "17-Mar-94", "1994/03/17", "34410")),
        *((day, "1994-03-17") for day in ("1994-03-17T23:10:00Z", "763900000", "34410.5")),
        ("04.06.2011", "2011-06-04"),
        ("04/06/2011", "2011"),
        ("March 1994", "1994-03"),
        ("17/03/55", "1955-03-17"),
        *((year, "1803") for year in ("c. 1803", "[1803]", "1803?", "1803-1805", "ca.1803")),
        ("1850s", "1850"),
        ("1200 BC", "-1200"),
        ("199403171230", "1994-03-17"),
        ("Mon 04/03/1996", "1996"),
        ("2020-02-31", "2020-02"),
        ("2020-05-00", "2020-05"),
        *((nothing, None) for nothing in ("n.d.", "unknown", "March", "94", "12.5", "9" * 400)),
    ],
)
def test_a_date_is_read_as_far_as_it_is_certain(written, expected):
    assert parse_date(written) == expected


@pytest.mark.parametrize(("other", "expected"), [("17/03/1994", "06-04"), ("03/17/1994", "04-06")])
def test_a_columns_other_dates_show_whether_the_day_is_first(other, expected, add, store):
    add("a.csv", table("date", other, "04/06/2011"))
    assert dates(store) == [("1994-03-17", 1), (f"2011-{expected}", 1)]


def test_an_ambiguous_date_gives_its_year_until_the_order_is_named(add, store):
    assert "day first or month first" in add("a.csv", table("date", "04/06/2011")).note
    assert dates(store) == [(2011, 1)]
    binolex.ingest(store, "a.csv", date_order="day-first")
    binolex.ingest(store, "a.csv", fields={"genre": "menu"})
    assert dates(store) == [("2011-06-04", 1)]


@pytest.mark.parametrize(
    ("condition", "documents"),
    [
        ("date>=2000-01-01", 3),
        ("date=2000..2005", 2),
        ("date<2003-11-25", 2),
        ("date=Nov 2003", 1),
        ("date>25/11/2003", 1),
        ("date=1994,2011", 2),
        ("year>2000", 2),
        ("decade=2000", 2),
    ],
)
def test_every_condition_reads_the_one_date(condition, documents, add, store):
    add("a.csv", table("Date", "17/03/1994", "c. 2000", "25 November 2003", "04/06/2011", "n.d."))
    selection = store.where(condition)
    assert binolex.info(selection)[0].documents == documents
    assert [(row.documents, row.reason) for row in binolex.left_out(selection)] == [
        (1, "has no date")
    ]


@pytest.mark.parametrize("condition", ["date>04/06/2011", "date=soon", "date<2011-13-45"])
def test_a_date_in_a_condition_must_have_one_reading(condition, add, store):
    add("a.csv", table("date", "1994"))
    with pytest.raises(binolex.RequestError, match="1994-03-17"):
        binolex.info(store.where(condition))


def test_a_trend_says_how_many_documents_have_no_date(add, cli):
    add("a.csv", table("year", "[1811]", "n.d.", ""))
    assert "2 documents of main. That text has no date" in cli("trend", "cups", "plates").err


def test_a_date_from_a_sheet_replaces_the_files_own(add, store, write):
    sheet = write("sheet.csv", "file,year\na.md,c. 1851\n")
    add("a.md", f"---\ndate: 2019-05-31\n---\n{SAID}", metadata=sheet)
    assert dates(store) == [(1851, 1)]


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        (
            '<sourceDesc><bibl type="digitalSource"><date>1999</date></bibl>'
            '<bibl type="printSource"><date>1902</date></bibl>'
            '<bibl type="firstEdition"><date>1860</date></bibl></sourceDesc>',
            1860,
        ),
        (
            "<sourceDesc><bibl><author>A (<date>1801-1870</date>)</author>"
            "<date>anno Dom. 1840.</date></bibl></sourceDesc>",
            1840,
        ),
        (
            '<correspAction type="received"><date when="1790"/></correspAction>'
            '<correspAction type="sent"><date when="1789-12-30"/></correspAction>',
            "1789-12-30",
        ),
        ('<event type="print" when="1623"/><event type="premiere" when="1611"/>', 1611),
        ('<event type="written" when="1590"/><event type="print" when="1623"/>', 1590),
        ('<event type="written" when="1620"/><event type="print" when="1623"/>', 1623),
    ],
)
def test_tei_gives_the_works_own_date(header, expected, add, store):
    digital = '<publicationStmt><date when="2020"/></publicationStmt>'
    add("a.xml", f"<TEI><teiHeader>{digital}{header}</teiHeader><text>{SAID}</text></TEI>")
    assert dates(store) == [(expected, 1)]
