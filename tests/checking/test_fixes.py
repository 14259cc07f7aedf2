"""`check` mends what is not in doubt, and leaves every other byte."""

import io
from pathlib import Path

import pytest

from binolex.text.articles import indefinite_article

HOUSE = 'require = ["apple and pear", "honest and fair", "herb and spice", "salt and Xqzy"]\n'
RULE = "=================  ="


@pytest.fixture
def fixed(cli, write):
    write(".binolex.toml", HOUSE)

    def fixed(name, content):
        result = cli("check", write(name, content), "--fix")
        assert result.out, "nothing was found"
        return Path(name).read_bytes(), result.status

    return fixed


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.md", "Cons and pros are listed.", "Pros and cons are listed."),
        ("a.md", "SEE THE CONS AND PROS HERE.", "SEE THE PROS AND CONS HERE."),
        ("a.md", "See the **cons** and pros.", "See the pros and **cons**."),
        ("a.md", "See *the cons and pros*.", "See *the pros and cons*."),
        ("a.md", "See [cons](c.md) and [*pros*](p.md).", "See [*pros*](p.md) and [cons](c.md)."),
        ("a.md", "See [the cons and pros](a.md).", "See [the pros and cons](a.md)."),
        ("a.md", "- See the cons\n  and pros.", "- See the pros\n  and cons."),
        ("a.md", "We ate a pear and apple.", "We ate an apple and pear."),
        ("a.md", "A fair and honest deal was made.", "An honest and fair deal was made."),
        ("a.md", "We ate a *pear* and apple.", "We ate an apple and *pear*."),
        (
            "a.txt",
            "He works night, morning, and noon.",
            "He works morning, noon, and night.",
        ),
        ("a.rst", "See `cons <c.html>`_ and *pros*.", "See *pros* and `cons <c.html>`_."),
        ("a.tex", r"See the \emph{cons}~and~pros.", r"See the pros~and~\emph{cons}."),
        (
            "a.html",
            '<p>See <a href="c">cons</a> and pros.',
            '<p>See pros and <a href="c">cons</a>.',
        ),
    ],
)
def test_case_markup_and_articles_come_out_right(name, before, after, fixed):
    assert fixed(name, before) == (after.encode(), 0)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", 'She said, "Weigh the cons and pros first."'),
        ("a.md", "We added a spice and herb."),  # "a herb", or "an herb"
        ("a.md", "See **the cons** and pros."),
        ("a.md", "See [cons and pros].\n\n[cons and pros]: a.md"),
        ("a.md", "See the dubious cons and pros."),  # which of them are dubious?
        ("a.md", "See [the cons and pros of\nit].\n"),
        ("a.md", "# The Cons and Pros of Moving"),
        ("a.md", "He said ‘we weighed the cons and pros of it’."),
        ("a.md", "The vitamin A downs and ups are big."),
        ("a.rst", "Here are the _`cons and pros` of it."),
        ("a.rst", "Cons and pros\n=============\n\nSee `Cons and pros`_."),
        ("a.rst", "\n".join([RULE, *["a pear and apple.  b"] * 5, RULE])),
        ("a.rst", "We ate a pear and apple\n=======================\n"),
    ],
)
def test_a_doubtful_case_is_reported_and_left(name, text, fixed):
    assert fixed(name, text) == (text.encode(), 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_every_other_byte_stays(encoding, end, fixed):
    mark = "\ufeff" * (encoding == "utf-16-be")
    text = f"{mark}Café  “menu”\t{end}{end}We ran forth and{end}back. See the {{}}.\n  "
    before = text.format("cons and pros")
    after = text.format("pros and cons").replace(f"forth and{end}back", f"back and{end}forth")
    assert fixed("a.txt", before.encode(encoding)) == (after.encode(encoding), 0)


def test_a_link_and_the_permissions_stay(cli, write):
    write("real.md", "See the cons and pros.").chmod(0o750)
    Path("link.md").symlink_to("real.md")
    assert cli("check", "link.md", "--fix").status == 0
    assert (Path("link.md").is_symlink(), Path("real.md").stat().st_mode & 0o777) == (True, 0o750)
    write("locked.md", "See the cons and pros.").chmod(0o444)
    result = cli("check", "locked.md", "--fix")
    assert (result.status, "read-only" in result.err) == (2, True)


def test_a_diff_changes_nothing(cli, write, monkeypatch):
    result = cli("check", write("a.md", "One.\nSee the cons and pros.").name, "--diff")
    assert result.out == (
        "--- a.md\n+++ a.md\n@@ -1,2 +1,2 @@\n One.\n"
        "-See the cons and pros.\n\\ No newline at end of file\n"
        "+See the pros and cons.\n\\ No newline at end of file\n"
    )
    assert (result.status, "cons and pros" in Path("a.md").read_text()) == (1, True)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"See the cons and pros.\n")))
    assert "+See the pros and cons." in cli("check", "--diff").out
    assert cli("check", "--fix").status == 2


def test_a_diff_quotes_a_name_as_git_does(cli, write):
    result = cli("check", write("a \x1b[31m.md", "See the cons and pros.\n").name, "--diff")
    assert result.out.startswith('--- "a \\033[31m.md"\n+++ "a \\033[31m.md"\n')


@pytest.mark.parametrize(
    ("article", "words"),
    [
        ("a", "pear horse one-off European unit useful yam"),
        ("an", "apple egg hour honest uncle umbrella onion"),
        (None, "herb FBI x-ray unimportant"),
    ],
)
def test_a_or_an(article, words):
    assert {indefinite_article(word) for word in words.split()} == {article}
