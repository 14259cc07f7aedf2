-- The views are the public interface; docs/store.md describes them. They keep to SQLite 3.31.

CREATE TABLE corpora (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    language TEXT NOT NULL,
    kind TEXT NOT NULL, -- text, or ngrams
    origin TEXT, -- what the corpus is, and where it came from
    licence TEXT
);

CREATE TABLE sources (
    id INTEGER PRIMARY KEY,
    corpus_id INTEGER NOT NULL REFERENCES corpora,
    name TEXT NOT NULL,
    digest TEXT NOT NULL, -- SHA-256 of the content, decompressed
    file_digest TEXT NOT NULL, -- SHA-256 of the file as it lay on disk
    format TEXT NOT NULL,
    settings TEXT NOT NULL, -- the options that it was read with, as JSON
    has_text INTEGER NOT NULL DEFAULT 1,
    coverage TEXT -- for n-grams, JSON: the cutoff, and which part of its set the file is
);
CREATE INDEX sources_by_digest ON sources (digest, corpus_id);
CREATE INDEX sources_by_file_digest ON sources (file_digest, corpus_id);

-- Copies of one file are one source, which stays until no path holds its content.
CREATE TABLE source_paths (
    corpus_id INTEGER NOT NULL REFERENCES corpora,
    path TEXT NOT NULL,
    source_id INTEGER NOT NULL REFERENCES sources,
    PRIMARY KEY (corpus_id, path)
) WITHOUT ROWID;
CREATE INDEX source_paths_by_source ON source_paths (source_id);

-- Stands in for the sentences of a source that has only counts.
CREATE TABLE source_form_counts (
    source_id INTEGER PRIMARY KEY REFERENCES sources,
    data BLOB NOT NULL -- zlib over a JSON array of two arrays: steps between form ids, and counts
);

CREATE TABLE documents (
    id INTEGER PRIMARY KEY,
    corpus_id INTEGER NOT NULL REFERENCES corpora,
    source_id INTEGER NOT NULL REFERENCES sources,
    name TEXT NOT NULL,
    words INTEGER NOT NULL, -- tokens that hold a letter or a digit
    first_sentence INTEGER NOT NULL, -- a document's sentences have consecutive ids
    sentences INTEGER NOT NULL
);
CREATE INDEX documents_by_source ON documents (source_id);

CREATE TABLE document_fields (
    document_id INTEGER NOT NULL REFERENCES documents,
    key TEXT NOT NULL,
    value NOT NULL, -- a number or a text
    PRIMARY KEY (document_id, key)
) WITHOUT ROWID;

CREATE TABLE forms (
    id INTEGER PRIMARY KEY,
    form TEXT NOT NULL, -- as it stands in the sentence
    word TEXT NOT NULL -- lower-cased, with plain apostrophes and hyphens
);
CREATE INDEX forms_by_word ON forms (word);

CREATE TABLE form_counts (
    form_id INTEGER NOT NULL REFERENCES forms,
    corpus_id INTEGER NOT NULL REFERENCES corpora,
    count INTEGER NOT NULL,
    PRIMARY KEY (form_id, corpus_id)
) WITHOUT ROWID;

CREATE TABLE sentences (
    id INTEGER PRIMARY KEY,
    document_id INTEGER NOT NULL REFERENCES documents,
    text TEXT NOT NULL,
    tokens TEXT NOT NULL -- a JSON array of form ids
);

-- Over form ids, not text: it then agrees with the corpus's own tokens, in any language.
CREATE VIRTUAL TABLE sentence_index USING fts5 (
    tokens, content = sentences, content_rowid = id, tokenize = ascii, detail = none, columnsize = 0
);
INSERT INTO sentence_index (sentence_index, rank) VALUES ('hashsize', 33554432), ('automerge', 16);

CREATE TABLE conjunctions (
    id INTEGER PRIMARY KEY,
    word TEXT NOT NULL,
    role TEXT NOT NULL, -- and, or, nor; or adjectives, for two of them before a noun
    UNIQUE (word, role)
);
INSERT INTO conjunctions VALUES (1, 'and', 'and'), (2, 'or', 'or'), (3, 'nor', 'nor'),
    (4, '', 'adjectives');

-- One side of a binomial.
CREATE TABLE conjuncts (
    id INTEGER PRIMARY KEY,
    form TEXT NOT NULL,
    lemma TEXT NOT NULL,
    pos TEXT NOT NULL,
    kind INTEGER NOT NULL -- 0 a word that the paper counts, 1 a name, 2 hyphenated
);
CREATE INDEX conjuncts_by_form ON conjuncts (form);
CREATE INDEX conjuncts_by_lemma ON conjuncts (lemma);

-- Every count comes from here, so counts need no sentences.
CREATE TABLE pair_counts (
    first_id INTEGER NOT NULL REFERENCES conjuncts,
    second_id INTEGER NOT NULL REFERENCES conjuncts,
    conjunction_id INTEGER NOT NULL REFERENCES conjunctions,
    document_id INTEGER NOT NULL REFERENCES documents,
    count INTEGER NOT NULL,
    PRIMARY KEY (first_id, second_id, conjunction_id, document_id)
) WITHOUT ROWID;
CREATE INDEX pair_counts_by_second ON pair_counts (second_id);

-- The tokens behind each row of pair_counts, reached through that row's key.
CREATE TABLE pair_tokens (
    document_id INTEGER NOT NULL REFERENCES documents,
    first_id INTEGER NOT NULL REFERENCES conjuncts,
    second_id INTEGER NOT NULL REFERENCES conjuncts,
    conjunction_id INTEGER NOT NULL REFERENCES conjunctions,
    sentence_id INTEGER NOT NULL REFERENCES sentences,
    char_start INTEGER NOT NULL,
    char_end INTEGER NOT NULL,
    in_list INTEGER NOT NULL,
    method TEXT NOT NULL,
    score REAL,
    rejected INTEGER NOT NULL DEFAULT 0, -- by the user, and so not in pair_counts
    PRIMARY KEY (document_id, first_id, second_id, conjunction_id, sentence_id, char_start)
) WITHOUT ROWID;

-- The lines of an n-gram file behind each row of pair_counts. The file is one document.
CREATE TABLE ngram_lines (
    document_id INTEGER NOT NULL REFERENCES documents,
    first_id INTEGER NOT NULL REFERENCES conjuncts,
    second_id INTEGER NOT NULL REFERENCES conjuncts,
    conjunction_id INTEGER NOT NULL REFERENCES conjunctions,
    casing TEXT NOT NULL, -- for each word: l for lower case, T for a capital, U for all capitals
    count INTEGER NOT NULL,
    years TEXT NOT NULL, -- [year,count,volumes],[year,count,volumes],...
    PRIMARY KEY (document_id, first_id, second_id, conjunction_id, casing)
) WITHOUT ROWID;

-- A token is known by its content and not by ids, so that its judgement outlives them.
CREATE TABLE token_judgements (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source_digest TEXT NOT NULL,
    document TEXT NOT NULL,
    sentence_digest TEXT NOT NULL,
    occurrence INTEGER NOT NULL, -- how many equal sentences come before it under that document name
    char_start INTEGER NOT NULL,
    verdict TEXT NOT NULL, -- rejected or added
    token TEXT NOT NULL, -- JSON: its end, its two conjuncts and its conjunction
    UNIQUE (source_digest, document, sentence_digest, occurrence, char_start)
);

CREATE TABLE pair_marks (
    a TEXT NOT NULL,
    b TEXT NOT NULL,
    status TEXT NOT NULL, -- lexicalised, semi-lexicalised or in both orders
    PRIMARY KEY (a, b)
) WITHOUT ROWID;

CREATE VIEW corpus_info AS
SELECT corpora.name AS corpus, language, kind, origin, licence, sources.name AS source, format,
    settings, has_text, digest
FROM corpora JOIN sources ON corpus_id = corpora.id;

CREATE VIEW document_sizes AS
SELECT corpora.name AS corpus, documents.id AS document_id, documents.name AS document, words,
    sentences, corpus_id, source_id, first_sentence
FROM documents CROSS JOIN corpora ON corpora.id = corpus_id;

CREATE VIEW document_metadata AS
SELECT corpora.name AS corpus, documents.id AS document_id, documents.name AS document, key, value
FROM document_fields
JOIN documents ON documents.id = document_id
JOIN corpora ON corpora.id = documents.corpus_id;

CREATE VIEW word_counts AS
SELECT corpora.name AS corpus, word, sum(count) AS count
FROM forms
CROSS JOIN form_counts ON form_id = forms.id
CROSS JOIN corpora ON corpora.id = corpus_id
GROUP BY word, corpora.name;

-- A row for each pair of forms in each document, with names, hyphenated words and echoes.
CREATE VIEW all_binomials AS
SELECT
    corpora.name AS corpus, documents.corpus_id, documents.source_id, document_id,
    documents.name AS document, documents.words AS document_words,
    one.lemma AS first_word, two.lemma AS second_word, conjunctions.word AS conjunction, role,
    one.form AS first_form, two.form AS second_form, one.pos,
    CASE max(one.kind, two.kind) WHEN 0 THEN 'word' WHEN 1 THEN 'name' ELSE 'hyphenated' END AS kind,
    one.form = two.form AS echo, count, first_id, second_id, conjunction_id
FROM pair_counts
JOIN conjuncts AS one ON one.id = first_id
JOIN conjuncts AS two ON two.id = second_id
CROSS JOIN conjunctions ON conjunctions.id = conjunction_id
CROSS JOIN documents ON documents.id = document_id
CROSS JOIN corpora ON corpora.id = documents.corpus_id;

CREATE VIEW all_binomial_tokens AS
SELECT
    corpus,
    coalesce((SELECT min(path) FROM source_paths WHERE source_id = sources.id), sources.name)
        AS source,
    pairs.document_id, document, sentence_id, sentences.text AS sentence, char_start, char_end,
    first_word, second_word, conjunction, first_form, second_form, pos, in_list, method, score,
    kind, role, echo, pairs.corpus_id, pairs.source_id, first_id, second_id
FROM all_binomials AS pairs
CROSS JOIN pair_tokens USING (document_id, first_id, second_id, conjunction_id)
CROSS JOIN sentences ON sentences.id = sentence_id
CROSS JOIN sources ON sources.id = pairs.source_id
WHERE NOT rejected;

CREATE VIEW binomial_tokens AS
SELECT
    corpus, source, document_id, document, sentence_id, sentence, char_start, char_end,
    first_word, second_word, conjunction, first_form, second_form, pos, in_list, method, score
FROM all_binomial_tokens
WHERE kind = 'word' AND role != 'adjectives';

CREATE VIEW binomial_counts AS
SELECT
    corpus, first_word, second_word, conjunction,
    sum(count) AS count, count(DISTINCT document_id) AS documents
FROM all_binomials
WHERE kind = 'word' AND NOT echo AND role != 'adjectives'
GROUP BY first_word, second_word, conjunction, corpus;

CREATE VIEW binomial_form_counts AS
SELECT
    corpus, first_form, second_form, conjunction,
    sum(count) AS count, count(DISTINCT document_id) AS documents
FROM all_binomials
WHERE kind = 'word' AND NOT echo AND role != 'adjectives'
GROUP BY first_form, second_form, conjunction, corpus;

CREATE VIEW adjective_counts AS
SELECT corpus, first_word, second_word, sum(count) AS count, count(DISTINCT document_id) AS documents
FROM all_binomials
WHERE kind = 'word' AND NOT echo AND role = 'adjectives'
GROUP BY first_word, second_word, corpus;

-- Each "and" binomial from both of its sides, so that a look-up by either word has an index.
-- A UNION would be plainer, but SQLite does not carry a filter through GROUP BY into one.
CREATE VIEW binomial_sides AS
SELECT
    corpora.name AS corpus, corpora.kind = 'text' AS exhaustive, this.lemma AS word,
    other.lemma AS partner,
    count * (first_id = this.id) AS as_first, count * (second_id = this.id) AS as_second
FROM pair_counts
JOIN conjuncts AS this ON this.id = first_id OR this.id = second_id
JOIN conjuncts AS other ON other.id = first_id OR other.id = second_id
CROSS JOIN conjunctions ON conjunctions.id = conjunction_id
CROSS JOIN documents ON documents.id = document_id
CROSS JOIN corpora ON corpora.id = documents.corpus_id
WHERE role = 'and' AND this.kind = 0 AND other.kind = 0 AND this.form != other.form;

-- An order that n-gram files lack may be under their cutoff, or in a file that was not loaded.
-- Its count is then NULL, not 0, and so are `preferred` and `ratio`.
CREATE VIEW binomial_orders AS
SELECT
    corpus, word AS a, partner AS b,
    CASE WHEN max(exhaustive) OR sum(as_first) THEN sum(as_first) END AS count_ab,
    CASE WHEN max(exhaustive) OR sum(as_second) THEN sum(as_second) END AS count_ba,
    CASE
        WHEN NOT (max(exhaustive) OR sum(as_first) AND sum(as_second)) THEN NULL
        WHEN sum(as_first) > sum(as_second) THEN word
        WHEN sum(as_first) < sum(as_second) THEN partner
    END AS preferred,
    CASE WHEN max(exhaustive) OR sum(as_first) AND sum(as_second) THEN
        1.0 * min(sum(as_first), sum(as_second)) / max(sum(as_first), sum(as_second))
    END AS ratio
FROM binomial_sides
WHERE word < partner
GROUP BY word, partner, corpus;

CREATE VIEW ngram_years AS
SELECT
    corpus, first_form, second_form, conjunction, json_extract(value, '$[0]') AS year,
    sum(json_extract(value, '$[1]')) AS count
FROM all_binomials
CROSS JOIN ngram_lines USING (document_id, first_id, second_id, conjunction_id)
CROSS JOIN json_each('[' || years || ']')
GROUP BY first_form, second_form, conjunction, corpus, year;

CREATE VIEW positional_counts AS
SELECT corpus, word, sum(as_first) AS as_first, sum(as_second) AS as_second
FROM binomial_sides
GROUP BY word, corpus;

-- Three words each side, within the sentence.
CREATE VIEW contexts AS
SELECT
    corpora.name AS corpus, documents.name AS document,
    (
        SELECT coalesce(group_concat(near.word, ' '), '')
        FROM json_each(sentences.tokens) AS other CROSS JOIN forms AS near ON near.id = other.value
        WHERE other.key BETWEEN token.key - 3 AND token.key - 1
    ) AS left_context,
    forms.word,
    (
        SELECT coalesce(group_concat(near.word, ' '), '')
        FROM json_each(sentences.tokens) AS other CROSS JOIN forms AS near ON near.id = other.value
        WHERE other.key BETWEEN token.key + 1 AND token.key + 3
    ) AS right_context,
    documents.id AS document_id, sentences.id AS sentence_id, token.key AS position
FROM forms
CROSS JOIN sentence_index ON sentence_index MATCH CAST(forms.id AS TEXT)
CROSS JOIN sentences ON sentences.id = sentence_index.rowid
CROSS JOIN documents ON documents.id = sentences.document_id
CROSS JOIN corpora ON corpora.id = documents.corpus_id
CROSS JOIN json_each(sentences.tokens) AS token ON token.value = forms.id;

-- A store has one model of each kind.
CREATE TABLE models (
    kind TEXT PRIMARY KEY,
    built TEXT NOT NULL,
    settings TEXT NOT NULL, -- JSON, with the seed
    corpora TEXT NOT NULL -- JSON: each corpus that it saw, and a hash of that corpus's sources
) WITHOUT ROWID;

CREATE TABLE model_arrays (
    kind TEXT NOT NULL REFERENCES models,
    name TEXT NOT NULL,
    data BLOB NOT NULL, -- numpy's .npy format, never with pickled objects
    PRIMARY KEY (kind, name)
);

-- The leaves of each tree are numbered from 1, and the inner nodes follow them.
CREATE TABLE classes (
    kind TEXT NOT NULL, -- word or context
    class INTEGER NOT NULL,
    parent INTEGER,
    leaf INTEGER NOT NULL,
    count INTEGER NOT NULL,
    pattern TEXT NOT NULL, -- a typical context
    members TEXT NOT NULL, -- typical words
    PRIMARY KEY (kind, class)
) WITHOUT ROWID;

CREATE TABLE word_class_members (
    word TEXT NOT NULL,
    class INTEGER NOT NULL,
    membership REAL NOT NULL,
    PRIMARY KEY (word, class)
) WITHOUT ROWID;

CREATE TABLE context_class_members (
    class INTEGER NOT NULL,
    left_context TEXT NOT NULL,
    right_context TEXT NOT NULL,
    membership REAL NOT NULL,
    PRIMARY KEY (class, left_context, right_context)
) WITHOUT ROWID;

CREATE TABLE class_links (
    word_class INTEGER NOT NULL,
    context_class INTEGER NOT NULL,
    p_word_given_context REAL NOT NULL,
    p_context_given_word REAL NOT NULL,
    PRIMARY KEY (word_class, context_class)
) WITHOUT ROWID;

CREATE VIEW word_classes AS SELECT word, class, membership FROM word_class_members;

CREATE VIEW context_classes AS
SELECT class, pattern, count, members AS fillers FROM classes WHERE kind = 'context' AND leaf;

CREATE VIEW context_memberships AS
SELECT left_context, right_context, class, membership FROM context_class_members;

CREATE VIEW class_tree AS SELECT kind, class, parent, leaf, count, pattern, members FROM classes;

CREATE VIEW class_associations AS
SELECT word_class, context_class, p_word_given_context, p_context_given_word FROM class_links;
