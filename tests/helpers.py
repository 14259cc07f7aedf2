"""Small builders that the tests share."""

import io
import re
import zipfile
from itertools import count
from pathlib import Path

from binolex.cli.app import command_tree

ROOT = Path(__file__).parents[1]


def counts(store, conjunction="and"):
    """Lemma counts over all corpora, as {"salt and pepper": 2}."""
    rows = store.rows(
        """SELECT first_word, second_word, sum(count) FROM binomial_counts
        WHERE conjunction = ? GROUP BY 1, 2""",
        [conjunction],
    )
    return {f"{first} {conjunction} {second}": count for first, second, count in rows}


def contents(store):
    """All that the views show, without the ids and paths that may differ between equal stores."""
    queries = [
        "SELECT * FROM word_counts",
        "SELECT * FROM binomial_form_counts",
        "SELECT * FROM binomial_orders",
        "SELECT corpus, document, key, value FROM document_metadata",
        "SELECT corpus, document, sentence, char_start, pos, method FROM all_binomial_tokens",
        "SELECT corpus, document, sentence, items, spans, method FROM coordinations",
        "SELECT corpus, document, left_context, word, right_context FROM contexts",
    ]
    return [sorted(store.rows(query), key=repr) for query in queries]


def schema_of(store):
    """Each table, index and view, without its comments and its layout."""
    rows = store.rows("SELECT name, sql FROM sqlite_master WHERE sql NOT NULL")
    return {name: re.sub(r'--.*|[\s"]', "", sql) for name, sql in rows}


def tagged(*phrases, tag="NN"):
    """A sentence of word/TAG for each phrase, so that counts do not hang on the detector."""
    lines = []
    for phrase in phrases:
        first, conjunction, second = phrase.split()
        lines.append(f"the/DT {first}/{tag} {conjunction}/CC {second}/{tag} ./.\n")
    return "".join(lines)


_SERIAL = count()


def varied(*phrases, tag="NN"):
    """The same, but no sentence is ever a copy of another."""
    return "".join(f"{next(_SERIAL)}/CD {tagged(phrase, tag=tag)}" for phrase in phrases)


def records(*documents):
    """Vertical text from (phrases, metadata). A phrase may end in its tag: "up and down RB"."""
    lines = []
    for phrases, metadata in documents:
        lines.append("<text " + " ".join(f'{k}="{v}"' for k, v in metadata.items()) + ">")
        for phrase in phrases:
            first, conjunction, second, tag = [*phrase.split(), "NN"][:4]
            tokens = [f"{next(_SERIAL)}\tCD", f"{first}\t{tag}", f"{conjunction}\tCC"]
            lines += ["<s>", *tokens, f"{second}\t{tag}", ".\t.", "</s>"]
        lines.append("</text>")
    return "\n".join(lines) + "\n"


def conllu(*rows):
    """One sentence from rows of "form lemma upos head deprel [misc]"."""
    lines = []
    for number, row in enumerate(rows, 1):
        form, lemma, pos, head, relation, misc = [*row.split(), "_"][:6]
        fields = [str(number), form, lemma, pos, "_", "_", head, relation, "_", misc]
        lines.append("\t".join(fields) + "\n")
    return "".join(lines) + "\n"


def commands(group=None, path=()):
    for name, command in (group or command_tree()).commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*path, name))
        else:
            yield " ".join((*path, name)), command


WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def zipped(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def word_file(*paragraphs):
    body = "".join(f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>" for text in paragraphs)
    document = f'<w:document xmlns:w="{WORD}"><w:body>{body}</w:body></w:document>'
    return zipped({"word/document.xml": document})
