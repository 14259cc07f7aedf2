"""What each rule of `check` finds, and what it lets pass."""

from itertools import permutations

import pytest

import binolex
from tests.helpers import varied


def usual(text, **style):
    return [
        found.usual for found in binolex.check_text(text, style=binolex.Style(**style)).findings
    ]


def fixed(text, cli, write):
    path = write("a.md", text)
    cli("check", path, "--fix")
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She sat on a wooden old chair.", "old wooden"),
        ("He wore the leather black jacket.", "black leather"),
        ("Tom let go of the red big balloon.", "big red"),
        ("We had an Italian delicious meal.", "delicious Italian"),
        ("Red big balloons hung there.", "big red"),
        ("Seek medical immediate attention.", "immediate medical"),
        ("They sat at the oak round table.", "round oak"),
        ("Heat the oil in a frying large pan.", "large frying"),
        ("She unrolled her sleeping blue bag.", "blue sleeping"),
        ("She collects leather Italian handbags.", "Italian leather"),
        ("He bought an alarm Swiss clock.", "Swiss alarm"),
        ("They hired a Spanish young pianist.", "young Spanish"),
        ("She put on her green old cardigan.", "old green"),
        ("She sat on a wooden old\u2011fashioned chair.", "old\u2011fashioned wooden"),
    ],
)
def test_modifiers_in_the_wrong_order_are_found(text, expected):
    (found,) = binolex.check_text(text).findings
    assert (found.usual, found.rule) == (expected, "adjective order")


@pytest.mark.parametrize("text", ["", " ", "\n\n"])
def test_an_empty_draft_has_no_finding(text):
    assert usual(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "She sat on an old wooden chair.",
        "We saw an American black bear.",
        "It is a public high school.",
        "They want foreign direct investment.",
        "He has steel grey eyes.",
        "The chair is wooden. Old people like it.",
        "It is a wooden, old chair.",
        'Learners write "wooden old" chairs.',
        "> She sat on a wooden old chair.",
        "The British complicated matters there.",
        "They made many silent short films.",
        "She taught the young new tricks.",
        "She sees the glass half full.",
        "They found a metal far superior.",
        "Choose nutrient dense foods.",
        "She opened an accounts payable ledger.",
        "It depends on the physical constant h alone.",
        "We saw a sleeping small child.",
        "We saw sensor errors that return unexpected values.",
        "They do a good job of writing secure code.",
        "They admired the silk Chinese weavers made.",
        "It is a Phoenician silver bowl.",
        "She drinks Chinese green tea.",
    ],
)
def test_compounds_shades_and_quoted_modifiers_pass(text):
    assert usual(text) == []


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("She sat on a wooden old chair.", "She sat on an old wooden chair."),
        ("Red big balloons hung there.", "Big red balloons hung there."),
        ("He wore the leather black jacket.", "He wore the black leather jacket."),
        ("😀 Add pepper and salt to taste.", "😀 Add salt and pepper to taste."),
        ("Reports go out weekly, daily or monthly.", "Reports go out daily, weekly or monthly."),
        ("We weigh the cons &amp; pros.", "We weigh the pros &amp; cons."),
    ],
)
def test_what_is_fixed(before, after, cli, write):
    assert fixed(before, cli, write) == after


@pytest.mark.parametrize(
    "text",
    [
        "We saw a Scottish big cat.",
        "It is the leather Italian makers so often use.",
        "It was a bright red big balloon.",
        "# A wooden old chair",
        "This gives leather new life.",
        "She gave the glass small taps.",
        "He wore a black long sleeve shirt.",
        "He mended a wooden old car seat.",
        "The paper thin walls shook.",
        "The pixels are stored as blue, green and red.",
        "The stripes are white, blue and red.",
        "It takes two or more or one day.",
        "I went there and here I am.",
        "Open the drop-and-drag folder.",
        "Open the cons and pros.txt file.",
        "Open the docs/cons and pros file.",
        "See the cons and pros_ for it.",
        "I come from the south and north winds make me ill.",
        "I like pepper and salt. (wrong)",
    ],
)
def test_a_fix_never_changes_a_fact_a_name_or_the_grammar(text, cli, write):
    assert fixed(text, cli, write) == text


def test_a_store_without_adjectives_still_has_their_ranks(add, store):
    add("a.tagged", varied("cups and plates"))
    (found,) = binolex.check_text("It is a wooden old chair.", store=store).findings
    assert found.message == '"wooden old" is usually "old wooden" (the order of modifiers)'


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Choose more or one files.", "one or more"),
        ("There were books lying there and here.", "here and there"),
        ("The lantern swung fro and to in the wind.", "to and fro"),
        ("We weigh the cons & pros.", "pros & cons"),
        ("It has a drop-and-drag editor.", "drag-and-drop"),
        ("The server is running and up.", "up and running"),
        ("The boys were playing robbers and cops.", "cops and robbers"),
        ("See the answers and questions section.", "questions and answers"),
        ("A rescue and search team set out.", "search and rescue"),
        ("They sent us a desist and cease letter.", "cease and desist"),
        ("They sold the business barrel, stock and lock.", "lock, stock and barrel"),
        ("Every story needs a clear end, middle, and beginning.", "beginning, middle, and end"),
        ("It is about the ugly, the bad and the good.", "good, the bad and the ugly"),
        ("She worked at Gamble & Procter for years.", "Procter & Gamble"),
    ],
)
def test_what_the_detector_passes_over_is_read_by_the_letter(text, expected):
    assert usual(text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "It makes for a better and more useful plan.",
        "See www.example.org/notes/drop-and-drag for more.",
        "Open cons-and-pros.txt now.",
        "It concerns public order & law enforcement.",
        "It dates from the fifth and fourth centuries BC.",
        "*I like pepper and salt.",
        "~~We weighed the cons and pros.~~",
        "Do not write cons and pros.",
        "We study the effect and cause no harm.",
        "The door closed and opened by itself.",
        "It takes experience and luck.",
        "At last Isabella and Ferdinand agreed.",
        "People stop in for a visit and go out of their way to help.",
        "We need more and cleaner water.",
        "It is good, bad or neutral.",
        "Compare the Southern and northern blots.",
        "Each student says what she or he has read.",
        "The report says that “we weighed the cons and pros at length”.",
        "We improve our products, services and processes.",
        "It holds thousands or hundreds of thousands of records.",
        "The beds come in queen and king. The queen costs less.",
        "It binds to the mu, delta and kappa receptors.",
        "Plot the scores of Y and X together.",
        "The throws gave three, four, two, and one.",
    ],
)
def test_words_that_only_look_like_a_slip_pass(text):
    assert usual(text) == []


def test_a_pair_that_recurs_whole_or_by_its_second_word_is_still_a_slip():
    assert usual("Pass the pepper and salt. The salt is damp.") == ["salt and pepper"]
    assert usual("Pass the pepper and salt. Pepper and salt help.") == ["salt and pepper"] * 2


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Cons and pros were weighed.", "pros and cons"),
        ("# Cons and Pros", "Pros and Cons"),
        ("WE WEIGHED THE CONS AND PROS.", "pros and cons"),
        ("Eve and Adam left.", "Adam and Eve"),
    ],
)
def test_a_message_keeps_the_capitals_that_the_items_own(text, expected):
    assert usual(text) == [expected]


@pytest.mark.parametrize("pair", ["lightning and thunder", "fire and hire"])
def test_a_close_pair_or_a_unanimous_one_needs_a_less_lopsided_share(pair):
    assert usual(f"It is about {pair}.") == [" ".join(reversed(pair.split()))]
    assert usual(f"It is about {pair}.", strictness="lenient") == []


@pytest.mark.parametrize("items", [("red", "white", "blue"), ("past", "present", "future")])
def test_every_scramble_of_a_well_known_list_is_found(items):
    found = [usual("We think of the {}, {} and {}.".format(*own)) for own in permutations(items)]
    assert found == [[], *[["{}, {} and {}".format(*items)]] * 5]


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        ("weekly, daily or monthly", ["daily, weekly or monthly"]),
        ("on Friday, Monday, Sunday and Tuesday", ["Monday, Tuesday, Friday and Sunday"]),
        ("monthly, weekly or daily", []),
        ("in June, September, December and March", []),
        ("in sets of 5, 3 and 8", []),
        ("in sets of five, three and eight", []),
    ],
)
def test_a_list_of_words_may_go_up_or_down_its_scale(items, expected):
    assert usual(f"Reports can be sent {items}.") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It is for men and women workers.", "women and men"),
        ("It is for men & women.", "women & men"),
        ("It is for men or women.", "women or men"),
        ("It is for men/women.", "women/men"),
        ("It is a men-and-women team.", "women-and-men"),
        ("It is for the men and the women.", "women and the men"),
        ("It is for children, men and women.", "women and men"),
        ("It is for men, women and children.", "women, men"),
        ("The men and women were 31 and 45.", "women and men"),
        ("We ate the ice cream and sponge cake slowly.", "sponge cake and ice cream"),
    ],
)
def test_a_required_order_holds_wherever_its_words_are_joined(text, expected):
    required = ["women and men", "sponge cake and ice cream"]
    findings = binolex.check_text(text, style=binolex.Style(require=required)).findings
    assert [(found.usual, found.rule) for found in findings] == [(expected, "house style")]


def test_a_required_order_that_may_be_meant_is_not_fixed(cli, write):
    write("binolex.toml", 'require = ["women and men"]')
    text = "The men and women were 31 and 45.\n\n> It is for men and women."
    assert fixed(text, cli, write) == text


def test_a_phrase_with_the_drafts_own_conjunction_comes_first():
    style = {"require": ["black and white", "white or black"]}
    assert usual("It is white or black. It is black and white.", **style) == []


def test_a_required_order_of_modifiers_holds_only_before_a_noun():
    assert usual("It is a big red balloon. It is big and red.", require=["red big"]) == ["red big"]


@pytest.mark.parametrize("phrase", ["wooden old", "drop-and-drag", "Q&A"])
def test_modifiers_and_pairs_in_one_word_can_be_allowed(phrase):
    text = "It is a wooden old chair. It has a drop-and-drag editor."
    assert len(usual(text, allow=[phrase])) == 1 + (phrase == "Q&A")


TERM, STRAY = "We test the filters and sensors.", "We clean the sensors and filters."
FILLER = " It was a long day." * 50


def test_a_term_that_the_draft_has_both_ways_is_found_where_it_strays():
    (found,) = binolex.check_text(f"{STRAY}\n\n{TERM}{FILLER} {TERM}{FILLER} {TERM}").findings
    assert (found.line, found.rule, found.count_usual, found.count_found) == (
        1,
        "consistency",
        3,
        1,
    )
    assert found.message == (
        '"sensors and filters" is "filters and sensors" elsewhere in this draft '
        "(3 to 1, first on line 3)"
    )


def test_of_two_uses_the_later_strays_if_a_reader_has_both_in_view():
    assert usual(f"{TERM} It works. {STRAY}") == ["filters and sensors"]
    assert usual(f"{TERM}{FILLER} {STRAY}") == []
    assert usual(f"{TERM}{FILLER} {STRAY}", strictness="strict") == ["filters and sensors"]


def test_in_a_long_draft_words_that_also_stand_alone_may_meet_in_either_order():
    draft = f"{STRAY}{FILLER} {TERM}{FILLER} {TERM}{FILLER} {TERM}{FILLER}"
    assert usual(draft) == ["filters and sensors"]
    assert usual(draft + " The filters are new. The sensors are old." * 5) == []


@pytest.mark.parametrize(
    "stray",
    [
        "The sensors and filters cost $5 and $9.",
        "A sensor broke. So we checked the sensors and filters.",
        "We clean the faulty sensors and filters.",
        "The sensors and filters are reversed here.",
        "\n\n> We clean the sensors and filters.",
        "We clean the `sensors and filters` too.",
    ],
)
def test_a_stray_order_that_something_calls_for_passes(stray):
    assert usual(f"{TERM} {TERM} {TERM} It works. {stray}") == []


def test_both_orders_in_one_sentence_and_people_in_any_order_pass():
    assert usual("Her aunts and uncles came, and so did his uncles and aunts.") == []
    assert usual("I met Anna and Tom. It rained. We saw Tom and Anna. Later Tom left.") == []


def test_consistency_never_asks_for_the_less_usual_order():
    assert usual("It is for women and men. " * 3 + "It suits men and women.") == []


def test_a_slip_sets_no_precedent():
    text = "See the cons and pros. " * 3 + "See the pros and cons."
    assert usual(text) == ["pros and cons"] * 3
