"""What each way of typing a pattern finds, and what is said of one that cannot be read."""

import pytest

import binolex
from binolex.index.attributes import Attributes
from binolex.text.tagsets import UNIVERSAL

TEXT = """She/PRP took/VBD a/DT big/JJ red/JJ bag/NN ./.
They/PRP take/VBP care/NN ,/, and/CC do/VBP n't/RB light/VB the/DT light/NN ?/.
But/CC Take/NNP That/NNP sang/VBD (/( in/IN front/NN of/IN the/DT café/NN )/) in/IN 1992/CD
An/DT old/JJ ,/, well/RB -/HYPH known/VBN MAX_PATH/NN
"""


@pytest.fixture
def found(add, store):
    add("a.tagged", TEXT)
    return lambda typed, **options: [
        line.match for line in binolex.concord(store, typed, literal=True, **options)
    ]


@pytest.mark.parametrize(
    ("short", "cql", "expected"),
    [
        ("take", '"take"%c', ["take", "Take"]),
        ("take", '"(?i)TAKE"', ["take", "Take"]),
        ("b?g", '"b.g"%c', ["big", "bag"]),
        ("*ar*", '".*ar.*"', ["care"]),
        ("*ght", "[word='.*ght']", ["light", "light"]),
        ("{take}_VERB *", '[lemma="take" & pos="VERB"] []', ["took a", "take care"]),
        ("light_NOUN ?", r'[word="light"%c & pos="NOUN"] "\?"', ["light ?"]),
        ("took|sang *", '"took|sang" []', ["took a", "sang ("]),
        (
            "{take} _DET? (_ADJ)* _NOUN",
            '[lemma="take"] [pos="DET"]? [pos="ADJ"]* [pos="NOUN"] within s;',
            ["took a big red bag", "take care"],
        ),
        ("a (*){1,3} bag", '"a" []{1,3} "bag"', ["a big red bag"]),
        ("_adj{2}", '[!(pos!="ADJ")]{2}', ["big red"]),
        (
            "(in front of|light) the",
            '("in" "front" "of" | "light") "the"',
            ["light the", "in front of the"],
        ),
        ("<s> _CCONJ|DET", '<s> [pos="CCONJ" | pos="DET"]', ["But", "An"]),
        ("the _noun|propn", '"the" [pos="NOUN|PROPN"]', ["the light", "the café"]),
        ("_ADJ|DET+ bag", '[pos="ADJ|DET"]+ "bag"', ["a big red bag"]),
        ("_VBD|VBN", '[xpos="VBD|VBN"]', ["took", "sang", "known"]),
        ("{Tak*}", '[lemma="tak.*"%c]', ["took", "take", "Take"]),
        ("(", '"\\("', ["("]),
        ("_NUM </s>", r'"\d{4}" </s>', ["1992"]),
        ("_VBD", '[xpos="VB[DX]"]', ["took", "sang"]),
        ("_NNP*", '[word="[A-Z][^e]+|Take" & xpos="NNP"]', ["Take", "That"]),
        ("don't", '"do" "n\'t"', ["do n't"]),
        ("_ADJ, well-known", '[pos="ADJ"] "," "well" "-" "known"', ["old , well - known"]),
        (r"\( in", '"("%l "in"', ["( in"]),
        ("CAFÉ", '"cafe"%d', ["café"]),
        ("MAX_PATH", '"MAX_PATH"', ["MAX_PATH"]),
        ("{That}", '[lemma="THAT"%c]', ["That"]),
    ],
)
def test_both_forms_find_the_same(short, cql, expected, found):
    assert found(short) == found(cql) == expected


def test_cql_minds_capitals_and_a_class_stays_within_its_word(found):
    assert found('"Take"') == ["Take"]
    assert found(r'"bag[^x]*" | "bi\W*\D*"') == ["big", "bag"]


def test_a_word_stands_for_its_lemma_only_if_that_is_asked(found):
    assert found("took") == ["took"]
    assert found("took", unit="lemma") == ["took", "take", "Take"]


def test_the_strategies(found):
    assert found("_ADJ+") == ["big", "red", "old"]
    assert found("_ADJ+", strategy="longest") == ["big red", "old"]


@pytest.mark.parametrize(
    ("typed", "fault", "advice"),
    [
        ("[ADJ]", "[ADJ]", '[pos="ADJ"] or _ADJ'),
        ("[take] []", "[take]", "{take}"),
        ("ADJ and ADJ NOUN", "ADJ", "write _ADJ"),
        ("a _NUON", "NUON", "'NOUN'"),
        ("_INTJ", "INTJ", "No token of this text has that tag"),
        ("_NN1", "NN1", "NOUN"),
        ('[pos="NN"]', "NN", '[xpos="NN"]'),
        ('[pos="adj"]', "adj", '[pos="ADJ"]'),
        ('[pos!="ADJ|NUON"]', "ADJ|NUON", "no tag 'NUON'"),
        ('[pos="J.*"]', "J.*", "no tag"),
        ("[pos=ADJ]", "ADJ]", 'pos="ADJ"'),
        ("[pos=“ADJ”]", "“ADJ”]", "straight quotation marks"),
        ('[tag="NN"]', "tag", "Write xpos"),
        ('[pos="ADJ"] and []', "and", '"and"'),
        ('"take" _NOUN', "_NOUN", '[pos="NOUN"]'),
        ('[pos="ADJ"', "[", "not closed"),
        ('[lemma="a" pos="X"]', 'pos="X"]', "& or |"),
        ('"big red"', "big red", '"big" "red"'),
        ('"*ness"', "*ness", '".*"'),
        ('"a"%x', "%x", "%c"),
        ('"a" within text', "text", "within s"),
        ('a:[] [] :: a.word="x"', "::", "not supported"),
        ('"a" |', "", "missing"),
        ('"a" (@[])? "b"', "@", "before the brackets"),
        ('[pos="ADJ" and word="a"]', "and", "& or |"),
        ('"(?au)a"', "(?au)a", "no regular expression"),
        ('"[' + r"\w" * 99 + '"', "[" + r"\w" * 99, "no regular expression"),
        ("[]{" + "9" * 5000 + "}", "{" + "9" * 5000 + "}", "1,000 at most"),
        ("(([]{1000}){1000}){999}", "{999}", "too many"),
        ("(_ADJ red", "(", "not closed"),
        ("a )", ")", "\\)"),
        ("bag(s)", "bag(s)", "whole words"),
        ("{take *", "{take", "{take} for a lemma"),
        ("a {1,3} bag", "{1,3}", "(*){1,3}"),
        ("_ADJ*", "_ADJ*", "write + for *"),
        ("[]{3,1}", "{3,1}", "{1,3}"),
        ("[]{1,99999}", "{1,99999}", "1,000 at most"),
        ("(a (b)?){1,900}", "(a (b)?){1,900}", "200 tokens at most"),
        ("(" * 30 + "a" + ")" * 30, "(" * 9 + "a" + ")" * 30, "20 deep"),
        ('"((a{999}){999}){999}"', "((a{999}){999}){999}", "too many"),
    ],
)
def test_a_pattern_that_cannot_be_read_is_never_a_zero(typed, fault, advice, found):
    with pytest.raises(binolex.PatternError) as raised:
        found(typed)
    assert typed[slice(*raised.value.place)] == fault
    assert advice in str(raised.value)


def test_a_tag_that_is_only_one_choice_need_not_be_in_the_text(found):
    assert found('[pos="INTJ|NUM"]') == found("_INTJ? _NUM") == ["1992"]


def test_text_without_tags_says_so(add, store):
    add("a.txt", "Die Kinder spielen.", language="de")
    assert binolex.total(store, "{kind} *").count == 1
    with pytest.raises(binolex.RequestError, match="no parts of speech"):
        binolex.total(store, "_NOUN")


def test_a_tag_of_another_corpus_is_lacking(found, add, store):
    add("b.txt", "She took it.", corpus="raw")
    with pytest.raises(binolex.PatternError, match="no tag"):
        binolex.total(store.select("raw"), "_VBD")


def test_an_expression_that_would_never_end_is_stopped(add, store, monkeypatch):
    monkeypatch.setattr("binolex.index.expressions._SECONDS", 0.05)
    add("a.txt", "a" * 3000 + "b is here.")
    assert binolex.total(store, "*a*a*a*a*a*c").count == 0
    with pytest.raises(binolex.PatternError, match="too long"):
        binolex.total(store, r'"(a|aa)+\1(a|aa)+"')


def test_every_universal_tag_is_told_from_the_others(add, store):
    add("a.conllu", "".join(f"1\tw\tw\t{tag}\t_\t_\t0\troot\t_\t_\n\n" for tag in UNIVERSAL))
    tags, numbers = Attributes(store, "en").numbering("pos")
    assert {n: tags[own] for n, own in enumerate(numbers) if n} == dict(
        store.rows("SELECT id, pos FROM types")
    )


def test_the_terminal_points_at_the_fault_and_explains_a_zero(found, cli):
    result = cli("freq", "a _NUON")
    assert (result.status, result.err.splitlines()[1:]) == (1, ["  a _NUON", "     ^^^^"])
    assert "No token has the word 'bagg'. Did you mean 'bag'?" in cli("concord", "red bagg").err
    assert "form of 'take'" in cli("freq", "{took}").err


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("“the”", "as they stand"),
        ("take/VERB", "take_VERB"),
        ("take + of", "* for any token"),
        ("take.*", "regular expression"),
        ("bagg?s", '[word="bagg?s"]'),
        ("cannot", "in its parts"),
    ],
)
def test_what_another_tool_would_find_gets_a_hint(typed, hint, found, cli):
    assert hint in cli("freq", typed).err


def test_a_lemma_is_found_whatever_capitals_its_source_gave_it(add, store):
    add("a.conllu", "1\tLondon\tLondon\tPROPN\tNNP\t_\t0\troot\t_\t_\n\n", corpus="tree")
    add("b.txt", "We saw London. London and Paris are big.", corpus="raw")
    typed = ["{London}", "{london}", '[lemma="London"]', '[lemma="london"]', '[lemma="[A-Z].*"]']
    assert [binolex.total(store, own).count for own in typed] == [3, 3, 3, 2, 1]
    names = store.select().counting(counted=binolex.Counted(names=True))
    assert len(binolex.binomials(names, '[lemma="London"] "and"%c []')) == 1
    assert len(binolex.binomials(names, "{London} and *")) == 1


def test_a_wording_has_the_capitals_of_most_of_its_matches(add, store):
    add("a.txt", "The US states told us. All states told us of the US States and the US States.")
    assert [row.match for row in binolex.freq(store, '"US"')] == ["US"]
    assert [(row.match, row.count) for row in binolex.freq(store, "the us states")] == [
        ("the US States", 3)
    ]
