import io
import re
from itertools import count
from pathlib import Path

import pytest

import binolex
from tests.helpers import ROOT, records, tagged, varied, word_file

DRAFT = """# Notes

The ﬁne drawer was full of string, and the cup-
board held **ends** and
odds.

```
She kept the ends and odds there.
```

Both women and men came, and she typed `ends and odds` twice.
"""


def test_a_finding_has_its_line_and_column_and_code_is_skipped(cli, write):
    result = cli("check", write("draft.md", DRAFT).name)
    assert result.status == 1
    assert result.out.startswith('draft.md:4:14: "ends and odds" is usually "odds and ends" (')
    assert result.out.count("\n") == 1


def test_a_clean_draft_passes_from_standard_input(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"It held odds and ends.")))
    assert (cli("check").status, cli("check", "missing.md").status) == (0, 2)


def test_more_text_of_the_same_kind_changes_no_verdict(store, write):
    def add(phrase, documents):
        for _ in range(documents):
            write(f"in/{next(serial)}.tagged", varied(phrase))
        binolex.ingest(store, "in")

    serial, draft = count(), write("draft.txt", "She washed the plates and cups.")
    for _ in range(3):
        add("cups and plates", 140)
        add("plates and cups", 5)
        assert len(binolex.check(store, draft).findings) == 1
    add("plates and cups", 15)  # now a fifteenth of the uses, which writers really have
    assert binolex.order(store, "cups", "plates").reversibility == "frozen"
    assert binolex.check(store, draft).findings == []


def test_one_fields_habit_is_no_rule(add, store):
    def add_genre(genre):
        add(f"{genre}.vrt", records(*[(["cups and plates"], {"genre": genre})] * 200))
        binolex.build_order(store, balance="genre")
        return binolex.check_text("She washed the plates and cups.", store=store).findings

    assert (len(add_genre("law")), len(add_genre("talk"))) == (0, 1)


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
        "1. - See [the box](http://a.org/ends) &amp; `ends` for the ends and odds there.",
    ],
)
def test_markup_never_moves_a_findings_column(line, write):
    with binolex.open_starter() as starter:
        (found,) = binolex.check(starter, write("a.md", line)).findings
    assert line.split("\n")[found.line - 1][found.column - 1 :].startswith("ends and odds")


def found_in(text, **options):
    return [(found.line, found.found) for found in binolex.check_text(text, **options).findings]


@pytest.mark.parametrize(
    ("text", "usual"),
    [
        ("Every job has its downs and ups.", "ups and downs"),
        ("It was a matter of death and life.", "life and death"),
        ("It is less or more finished.", "more or less"),
        ("He works night, morning and noon.", "morning, noon and night"),
        (
            "It guards fundamental freedoms and human rights.",
            "human rights and fundamental freedoms",
        ),
        ("We saw Juliet and Romeo on stage.", "Romeo and Juliet"),
    ],
)
def test_pairs_phrases_names_and_lists_are_checked(text, usual):
    assert [found.usual for found in binolex.check_text(text).findings] == [usual]


@pytest.mark.parametrize(
    "text",
    [
        "The club takes women and men.",
        "It was printed in Recommendations and Reports last year.",
        "I met his mother and father.",
        "Heat the butter and bread the fish.",
        "It concerns public order and law enforcement.",
        "She looked there and here is the result.",
        "The cons and pros are in red and green, respectively.",
    ],
)
def test_what_writers_really_say_passes(text):
    assert found_in(text) == []


SLIP = "We list the cons and pros here."
MARKED_UP = {
    "markdown": (
        f"---\ntitle: {SLIP}\n---\n!!! tip\n\n    {SLIP}\n\nCode:\n\n    {SLIP}\n\n"
        f"<!-- {SLIP} -->\n\n<Tab>\n  <Step>\n    Run:\n\n    ```\n    x\n\n"
        f"    {SLIP}\n    ```\n\n    {SLIP}\n",
        [6, 24],
    ),
    "rst": (
        f"{SLIP}\n{'=' * 40}\n\nSee::\n\n    {SLIP}\n\n.. {SLIP}\n\n.. code-block:: python\n\n"
        f"   {SLIP}\n\n``{SLIP}`` :ref:`{SLIP}`\n\n.. note::\n\n   {SLIP}\n\n.. seealso::\n\n"
        f"   {SLIP}\n\n.. include:: other.rst\n\n- One.\n- {SLIP}\n",
        [1, 18, 22, 27],
    ),
    "latex": (
        f"\\newcommand{{\\x}}{{{SLIP}}}\n\\begin{{document}}\n% {SLIP}\n\\section{{{SLIP}}}\n"
        f"\\begin{{lstlisting}}\n{{ % {SLIP}\n\\end{{lstlisting}}\n\\texttt{{{SLIP}}} ${SLIP}$\n\n"
        f"\\mycode{{{SLIP}}}\n\nIt costs 5\\%. {SLIP}\\footnote{{{SLIP}}}\n\\end{{document}}\n",
        [4, 12, 12],
    ),
    "html": (
        f'<p title="{SLIP}">A &amp; B.</p>\n<!-- {SLIP} -->\n<pre>{SLIP}</pre>\n'
        f"<script>{SLIP}</script><code>{SLIP}</code>\n<p>It is&nbsp;so.\n{SLIP}</p>",
        [6],
    ),
}


@pytest.mark.parametrize("markup", MARKED_UP)
def test_prose_is_checked_and_code_and_comments_are_not(markup, write):
    write("other.rst", SLIP)
    source, lines = MARKED_UP[markup]
    findings = binolex.check_text(source, markup=markup).findings
    assert [found.line for found in findings] == lines
    for found in findings:
        line = source.split("\n")[found.line - 1]
        assert line[found.column - 1 : found.end_column] == "cons and pros"


@pytest.mark.parametrize(
    ("markup", "source"),
    [
        ("html", '<p>Caf&eacute; has @.</p>\n<p>Café</p><a href="has #.pdf">x</a>'),
        ("html", r"<![foo]><samp>the #</samp> {{ the # }} \(the #\) See the @."),
        ("markdown", "<div>\n<code>#</code> @\n</div>"),
        ("markdown", '<h2 title="#">@</h2>'),
        ("markdown", 'See [this](x "the #")\nthe @'),
        ("markdown", "[^1]: Weigh the @.\n\n- [ ] Weigh the @."),
        ("markdown", "$$\nthe #\n$$\n\nIt is $x = #$ and so on.\n\nAt $5, see the @, not $6."),
        ("markdown", '{{< ref "the #" >}} {/* the # */} <code class="x">the #</code> See the @.'),
        ("markdown", "!!! note\n\n    See the @.\n\n        the #\n\n<Tab>\n```\nthe #\n```"),
        ("markdown", '+++\ntitle = "The #"\n+++\n\nexport const a = "the #";\n\nSee the @.'),
        ("markdown", "Write `<!-- binolex: off -->` first.\n\nSee the @."),
        ("markdown", "See the @.\n\n[//]: ~ (binolex: off)\n\nSee the #."),
        ("latex", r"\url{a%20b} \href{a%20b}{the @}. \textcolor{red}{The @}. x \verb"),
        ("latex", "% \\begin{verbatim}\n\\noindent {\\em The @.} \\iffalse the # \\fi"),
        ("latex", r"\lstinline[a=b]|the #| \mintinline{c}|the #| The @.\end{document} The #."),
        (
            "rst",
            ".. seealso:: The @.\n\n.. versionadded:: 1.0 The @.\n\n.. envvar:: A\n\n   The @.",
        ),
        ("rst", ".. csv-table::\n\n   the @, the @\n"),
    ],
)
def test_a_finding_is_in_the_prose_and_not_in_the_markup_beside_it(markup, source):
    """@ is to be found, and # is not."""
    written = source.replace("@", "CONS AND PROS").replace("#", "cons and pros").replace("~", "#")
    findings = binolex.check_text(written.replace("CONS AND PROS", "cons and pros"), markup=markup)
    lines = written.split("\n")
    found = [lines[f.line - 1][f.column - 1 : f.end_column] for f in findings.findings]
    assert found == ["CONS AND PROS"] * source.count("@")


def test_a_word_file_is_checked_by_paragraph_and_never_rewritten(cli, write):
    data = word_file("A title", f"First. {SLIP}")
    result = cli("check", write("a.docx", data).name, "--fix")
    assert (result.status, result.out.split(" ")[0]) == (1, "a.docx:2:20:")
    assert Path("a.docx").read_bytes() == data


def test_a_file_that_cannot_be_checked_is_named_and_the_rest_are(cli, write):
    write(
        "docs/de.md", "Der Hund und die Katze sind nicht mit der Maus auf das Dach gegangen. " * 9
    )
    write("docs/en.md", SLIP)
    write("docs/node_modules/a.md", SLIP)
    write("docs/logo.png", b"\x89PNG\0\0\0\0")
    result = cli("check", "docs", "--quiet")
    assert (result.status, result.out.count("\n")) == (1, 1)
    assert result.err == "Skipped: docs/de.md: it does not look like English.\n"
    write("docs/bad.docx", b"PK\x03\x04")
    result = cli("check", "docs", "gone.md")
    assert (result.status, result.out.count("\n")) == (2, 1)
    assert ("bad.docx" in result.err, "gone.md" in result.err) == (True, True)


def test_a_file_in_another_language_passes_the_hook_alone(cli, write):
    write("de.md", "Der Hund und die Katze sind nicht mit der Maus auf das Dach gegangen. " * 9)
    result = cli("check", "de.md", "--quiet")
    assert (result.status, result.err) == (0, "Skipped: de.md: it does not look like English.\n")


def test_the_starter_is_asked_unless_a_store_is_named(add, cli, write, monkeypatch):
    add("a.tagged", "".join(varied("cups and plates") for _ in range(60)))
    write("docs/a.md", f"{SLIP}\n\nShe washed the plates and cups.")

    def found(*options):
        return [row["found"] for row in cli("check", "docs", "--format", "json", *options).rows]

    monkeypatch.setenv("BINOLEX_DB", "binolex.db")
    assert (found(), found("--db", "binolex.db")) == (["cons and pros"], ["plates and cups"])
    write("docs/binolex.toml", 'db = "../binolex.db"')
    assert found() == ["plates and cups"]
    write("docs/binolex.toml", 'db = "gone.db"')
    result = cli("check", "docs")
    assert (result.status, "no store at" in result.err) == (2, True)


def test_comments_turn_it_off():
    lines = [
        f"{SLIP} <!-- binolex: ignore -->",
        *(SLIP, "", "<!-- binolex: ignore -->", "", SLIP, SLIP, "", SLIP),
        *("", "<!-- binolex: off -->", "", SLIP, "", "<!-- binolex: on -->", "", SLIP),
    ]
    assert [line for line, _ in found_in("\n".join(lines))] == [2, 9, 17]


@pytest.mark.parametrize(
    ("name", "table"), [("pyproject.toml", "[tool.binolex]\n"), (".binolex.toml", "")]
)
def test_a_house_style_is_found_above_the_draft(name, table, cli, write):
    settings = 'allow = ["cons and pros"]\nrequire = ["Women and men"]\nexclude = ["old/"]\n'
    write(name, table + settings)
    write("docs/pyproject.toml", "[project]\n")
    for path in ("docs/a.md", "docs/old/b.md"):
        write(path, f"{SLIP} It is for any man and woman. We ran forth and back.")
    rows = cli("check", "docs", "docs/old/b.md", "--format", "json").rows
    assert [(row["usual"], row["rule"]) for row in rows] == [
        ("woman and man", "house style"),
        ("back and forth", "usage"),
    ]
    assert cli("check", "docs", "--exclude", "a.*").status == 0


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("alow = []", "Did you mean 'allow'"),
        ('strictness = "harsh"', "lenient, normal, strict"),
        ('allow = ["salt"]', "no pair or list"),
        ("exclude = [1]", "list of texts"),
        ("allow = [", "not valid TOML"),
        ("[tool]\nbinolex = 1", "must be a table"),
    ],
)
def test_a_wrong_house_style_is_an_error_that_names_its_file(settings, message, cli, write):
    write("binolex.toml", settings)
    result = cli("check", write("a.md", SLIP))
    assert (result.status, "binolex.toml" in result.err, message in result.err) == (2, True, True)


def test_a_stricter_level_finds_more():
    text = "We ran forth and back. Add pepper and salt. It has neutrons and protons."
    levels = (binolex.Style(level) for level in ("lenient", "normal", "strict"))
    assert [len(found_in(text, style=style)) for style in levels] == [1, 2, 3]


def test_the_hook_is_a_command_that_runs(cli, write):
    hook = (ROOT / ".pre-commit-hooks.yaml").read_text(encoding="utf-8")
    _, *arguments = re.search("entry: (.*)", hook)[1].split()
    assert re.search(re.search("files: (.*)", hook)[1], "docs/A.MD")
    assert (
        cli(*arguments, write("a.md", SLIP)).status,
        cli(*arguments, write("b.md", "Hi.")).status,
    ) == (1, 0)


def test_a_house_style_does_not_reach_a_neighbouring_folder(cli, write, monkeypatch):
    monkeypatch.chdir(write("ours/binolex.toml", 'require = ["women and men"]').parent)
    write("theirs/a.md", "It is for men and women.")
    assert cli("check", "../theirs/a.md").status == 0
