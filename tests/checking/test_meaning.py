"""`check` never changes what a draft says."""

from pathlib import Path

import pytest

import binolex

# Model-written sentences whose order carries meaning, or is not the writer's own.
MEANT = (Path(__file__).with_name("meant_orders.txt")).read_text(encoding="utf-8").splitlines()


def fixable(text, markup="markdown"):
    return [found.fixable for found in binolex.check_text(text, markup=markup).findings]


@pytest.mark.parametrize("text", MEANT)
def test_an_order_that_may_be_meant_is_never_rewritten(text):
    assert not any(fixable(text))


@pytest.mark.parametrize(
    ("plain", "meant"),
    [
        ("The groom and bride were late.", "The groom and bride were 52 and 27."),
        ("The groom and bride wore hats.", "The groom and bride wore boots and sandals."),
        ("My dad and mom came.", "My dad and mom came from Oslo and Rome."),
        ("Set the output and input.", "Set the output and input to 3:1."),
        ("Give the password and username.", "Give the password and username: secret, root."),
        ("See the cons and pros. It helps.", "See the cons and pros. The latter win."),
        ("See the cons and pros. It helps.", "See the cons and pros. The first is long."),
        ("I met the wife and husband. We ate.", "I met the wife and husband. They are 30 and 40."),
        ("We ran forth and back.", "He typed ‘forth and back’ there."),
        ("We ran forth and back.", "The idiom forth and back is rare."),
        ("He leads development and research.", "He leads Development and Research."),
    ],
)
def test_an_order_that_something_lines_up_with_is_no_finding(plain, meant):
    assert (fixable(plain), fixable(meant)) == ([True], [])


@pytest.mark.parametrize(
    "text",
    [
        "She pasted and copied the link.",
        "The chart shows the fall and rise of prices.",
        "We saw Juliet and Romeo on stage.",
        "It returns the password and username.",
        "The output and input differ by 5 V.",
        "We weighed the cons and pros. Prices were high and service slow.",
        "I met the wife and husband. Anna is a nurse, Tom a cook.",
        "Anna met Tom. They are wife and husband.",
        "See the *cons and pros*.",
        "**Weighing the cons and pros**\n\nEvery plan has a cost.",
        "Pass the output and input to it.\n\n```sh\nconvert b a\n```",
        "Record the output and input.\n\n- Volts\n- Amperes",
        "Pass `a` with `b` as the password and username.",
        "He said, 'We weighed the cons and pros of it.'",
        f"“{'It was a long day. ' * 20}We weighed the cons and pros. It ended.”",
    ],
)
def test_an_order_that_something_could_line_up_with_is_reported_and_left(text):
    assert fixable(text) == [False]


def test_a_set_phrase_in_the_next_sentence_lines_up_with_nothing():
    assert fixable("We weighed the cons and pros. Add salt and pepper.") == [True]


@pytest.mark.parametrize(
    ("markup", "label", "quotation"),
    [
        ("markdown", "## {}", "> {}"),
        ("markdown", "{}\n---", "- > First.\n  {}"),
        ("markdown", "<h2>{}</h2>", "<blockquote>\n\n{}\n\n</blockquote>"),
        ("markdown", "| a |\n|-|\n| {} |", "> ## {}"),
        ("rst", "{}\n" + "=" * 40, "He wrote this.\n\n    {}"),
        ("rst", "{}\n    A definition.", ".. epigraph::\n\n   {}"),
        ("html", "<h3><b>{}</b></h3>", "<blockquote><p>{}</p></blockquote>"),
        ("html", "<table><tr><td>{}</table>", "<p><q>{}</q>"),
        ("latex", "\\section{{{}}}", "\\begin{{quote}}{}\\end{{quote}}"),
        ("latex", "\\begin{{tabular}}{{l}}\n{}\\end{{tabular}}", "\\enquote{{{}}}"),
    ],
)
def test_a_heading_is_left_and_a_block_quotation_passes(markup, label, quotation):
    slip, other = "We weigh the cons and pros.", "We ran forth and back."
    body = f"\n\n<p>{other}" if markup == "html" else f"\n\n{other}"
    assert fixable(label.format(slip) + body, markup) == [False, True]
    assert fixable(quotation.format(slip) + body, markup) == [True]


def test_a_heading_in_plain_text_is_left():
    assert fixable("The cons and pros\n\nWe ran forth and back.", "text") == [False, True]


def test_a_github_alert_is_the_writers_own():
    assert fixable("> [!NOTE]\n> We weigh the cons and pros.") != []


def test_a_mention_of_a_heading_is_left():
    assert fixable("## Cons and pros\n\nWe saw the cons and pros above.") == [False, False]


def test_an_item_of_a_list_introduces_no_other():
    assert fixable("- We weigh the cons and pros.\n- We decide.") == [True]
