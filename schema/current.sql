CREATE TABLE corpora (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    language TEXT NOT NULL,
    kind TEXT NOT NULL, -- text, or ngrams
    origin TEXT, -- what the corpus is, and where it came from
    licence TEXT
, had_other_authors INTEGER NOT NULL DEFAULT 0);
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
, is_partial INTEGER NOT NULL DEFAULT 0, holds INTEGER NOT NULL DEFAULT 0, reader_version INTEGER NOT NULL DEFAULT 1, path_hash TEXT, earlier TEXT NOT NULL DEFAULT '');
CREATE INDEX sources_by_digest ON sources (digest, corpus_id);
CREATE INDEX sources_by_file_digest ON sources (file_digest, corpus_id);
CREATE TABLE source_paths (
    corpus_id INTEGER NOT NULL REFERENCES corpora,
    path TEXT NOT NULL,
    source_id INTEGER NOT NULL REFERENCES sources,
    PRIMARY KEY (corpus_id, path)
) WITHOUT ROWID;
CREATE INDEX source_paths_by_source ON source_paths (source_id);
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
, place INTEGER NOT NULL DEFAULT 0, stands_for INTEGER NOT NULL DEFAULT 1);
CREATE TABLE document_fields (
    document_id INTEGER NOT NULL REFERENCES documents,
    key TEXT NOT NULL,
    value NOT NULL, given INTEGER NOT NULL DEFAULT 0, -- a number or a text
    PRIMARY KEY (document_id, key)
) WITHOUT ROWID;
CREATE TABLE conjunctions (
    id INTEGER PRIMARY KEY,
    word TEXT NOT NULL,
    role TEXT NOT NULL, -- and, or, nor; or adjectives, for two of them before a noun
    UNIQUE (word, role)
);
CREATE TABLE conjuncts (
    id INTEGER PRIMARY KEY,
    form TEXT NOT NULL,
    lemma TEXT NOT NULL,
    pos TEXT NOT NULL,
    kind INTEGER NOT NULL -- 0 a word that the paper counts, 1 a name, 2 hyphenated
, own_lemma TEXT NOT NULL DEFAULT '');
CREATE INDEX conjuncts_by_form ON conjuncts (form);
CREATE INDEX conjuncts_by_lemma ON conjuncts (lemma);
CREATE TABLE pair_counts (
    first_id INTEGER NOT NULL REFERENCES conjuncts,
    second_id INTEGER NOT NULL REFERENCES conjuncts,
    conjunction_id INTEGER NOT NULL REFERENCES conjunctions,
    document_id INTEGER NOT NULL REFERENCES documents,
    count INTEGER NOT NULL, fingerprints TEXT, in_lists INTEGER, pooled INTEGER, weight INTEGER, again_in_order INTEGER, again_in_phrase INTEGER,
    PRIMARY KEY (first_id, second_id, conjunction_id, document_id)
) WITHOUT ROWID;
CREATE INDEX pair_counts_by_second ON pair_counts (second_id);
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
CREATE TABLE pair_marks (
    a TEXT NOT NULL,
    b TEXT NOT NULL,
    status TEXT NOT NULL, -- lexicalised, semi-lexicalised or in both orders
    PRIMARY KEY (a, b)
) WITHOUT ROWID;
CREATE TABLE models (
    kind TEXT PRIMARY KEY,
    built TEXT NOT NULL,
    settings TEXT NOT NULL, -- JSON, with the seed
    corpora TEXT NOT NULL -- JSON: each corpus that it saw, and a hash of that corpus's sources
, holds_lost_text INTEGER NOT NULL DEFAULT 0, version INTEGER NOT NULL DEFAULT 1) WITHOUT ROWID;
CREATE TABLE model_arrays (
    kind TEXT NOT NULL REFERENCES models,
    name TEXT NOT NULL,
    data BLOB NOT NULL, -- numpy's .npy format, never with pickled objects
    PRIMARY KEY (kind, name)
);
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
CREATE INDEX conjuncts_by_own_lemma ON conjuncts (own_lemma) WHERE own_lemma != '';
CREATE TABLE unsettled_conjuncts (id INTEGER PRIMARY KEY);
CREATE INDEX pair_counts_by_document ON pair_counts (document_id) WHERE document_id > 0;
CREATE INDEX documents_by_place ON documents (source_id, place);
CREATE INDEX document_fields_by_value ON document_fields (key, value);
CREATE TABLE fields_set_aside (
    document_id INTEGER NOT NULL REFERENCES documents,
    key TEXT NOT NULL,
    value,
    PRIMARY KEY (document_id, key)
) WITHOUT ROWID;
CREATE INDEX sources_by_name ON sources (name);
CREATE TABLE judgements (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source_digest TEXT NOT NULL,
    place INTEGER, -- its document's; NULL once the file has lost the sentence
    lapsed_from TEXT, -- then, the digest of the last version that had it
    document TEXT NOT NULL, -- its name, unless that is the file's
    sentence_digest TEXT NOT NULL, -- only its start, where the store has no sentences
    occurrence INTEGER NOT NULL, -- how many equal sentences come before it in the document
    char_start INTEGER NOT NULL,
    verdict TEXT NOT NULL, -- rejected or added
    token TEXT NOT NULL, -- JSON, as in binolex/store/judged.py
    extent INTEGER NOT NULL DEFAULT 0, -- the length of a phrase pair or list; 0 for two words
    UNIQUE (source_digest, place, sentence_digest, occurrence, char_start, extent)
);
CREATE TABLE coordination_tokens (
    document_id INTEGER NOT NULL REFERENCES documents,
    sentence_id INTEGER NOT NULL,
    char_start INTEGER NOT NULL,
    char_end INTEGER NOT NULL,
    set_key INTEGER NOT NULL, -- the same for its items in any order and inflection
    arrangement TEXT NOT NULL, -- which of those orders it has
    shape INTEGER NOT NULL, -- 0 two words in a frame, 1 a phrase pair, 2 a list
    items TEXT NOT NULL, -- in lower case, with a comma and a space between
    spans TEXT NOT NULL, -- JSON: each item's start and end in the sentence
    conjunction_id INTEGER NOT NULL REFERENCES conjunctions,
    pos TEXT NOT NULL,
    method TEXT NOT NULL,
    score REAL,
    fingerprint TEXT,
    count INTEGER NOT NULL DEFAULT 1, -- this and the next four are as in pair_counts
    pooled INTEGER,
    weight INTEGER,
    again_in_order INTEGER,
    again_in_phrase INTEGER,
    rejected INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (document_id, sentence_id, char_start, char_end)
) WITHOUT ROWID;
CREATE INDEX coordination_tokens_by_set ON coordination_tokens (set_key);
CREATE TABLE types (
    id INTEGER PRIMARY KEY,
    low BLOB NOT NULL,
    form TEXT NOT NULL,
    word TEXT NOT NULL,
    lemma TEXT NOT NULL,
    pos TEXT,
    xpos TEXT
);
CREATE INDEX types_by_word ON types (word);
CREATE INDEX types_by_lemma ON types (lemma);
CREATE UNIQUE INDEX types_by_bits ON types (low, id / 65536);
CREATE TABLE type_counts (
    type_id INTEGER NOT NULL REFERENCES types,
    corpus_id INTEGER NOT NULL REFERENCES corpora,
    count INTEGER NOT NULL,
    PRIMARY KEY (type_id, corpus_id)
) WITHOUT ROWID;
CREATE TABLE blocks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    first_sentence INTEGER NOT NULL,
    last_sentence INTEGER NOT NULL,
    high BLOB NOT NULL,
    low BLOB NOT NULL
);
CREATE TABLE sentences (
    id INTEGER PRIMARY KEY,
    document_id INTEGER NOT NULL REFERENCES documents,
    block_id INTEGER NOT NULL REFERENCES blocks,
    start INTEGER NOT NULL,
    length INTEGER NOT NULL,
    text TEXT NOT NULL
);
CREATE TABLE positions (position INTEGER PRIMARY KEY);
CREATE TABLE segments (id INTEGER PRIMARY KEY, last_block INTEGER NOT NULL);
CREATE TABLE postings (
    segment INTEGER NOT NULL REFERENCES segments,
    type_id INTEGER NOT NULL REFERENCES types,
    blocks TEXT,
    PRIMARY KEY (segment, type_id)
) WITHOUT ROWID;
INSERT INTO conjunctions VALUES (1, 'and', 'and'), (2, 'or', 'or'), (3, 'nor', 'nor'), (4, '', 'adjectives');

-- The views

-- SQLite takes a range of ids for a 64th of its table, and so would rather read every sentence than
-- use the index of tokens. These made-up sizes lead it the right way. ANALYZE would replace them.
ANALYZE positions;
DELETE FROM sqlite_stat1;
INSERT INTO sqlite_stat1 VALUES
    ('segments', NULL, '32'), ('blocks', NULL, '512'), ('sentences', NULL, '32000'),
    ('positions', NULL, '80'), ('postings', 'postings', '10000000 5000000 1'),
    ('types', 'types_by_word', '10000000 1'), ('types', 'types_by_lemma', '10000000 1'),
    ('types', 'types_by_bits', '10000000 10000 1');
ANALYZE sqlite_master;

CREATE VIEW corpus_info AS
SELECT corpora.name AS corpus, language, kind, origin, licence, sources.name AS source, format,
    settings, has_text, digest
FROM corpora JOIN sources ON corpus_id = corpora.id;

CREATE VIEW document_metadata AS
SELECT corpora.name AS corpus, documents.id AS document_id, documents.name AS document, key, value
FROM document_fields
JOIN documents ON documents.id = document_id
JOIN corpora ON corpora.id = documents.corpus_id;

CREATE VIEW word_counts AS
SELECT corpora.name AS corpus, word, sum(count) AS count
FROM types
CROSS JOIN type_counts ON type_id = types.id
CROSS JOIN corpora ON corpora.id = corpus_id
GROUP BY word, corpora.name;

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

CREATE VIEW word_classes AS SELECT word, class, membership FROM word_class_members;

CREATE VIEW context_classes AS
SELECT class, pattern, count, members AS fillers FROM classes WHERE kind = 'context' AND leaf;

CREATE VIEW context_memberships AS
SELECT left_context, right_context, class, membership FROM context_class_members;

CREATE VIEW class_tree AS SELECT kind, class, parent, leaf, count, pattern, members FROM classes;

CREATE VIEW class_associations AS
SELECT word_class, context_class, p_word_given_context, p_context_given_word FROM class_links;

CREATE VIEW document_sizes AS
SELECT corpora.name AS corpus, documents.id AS document_id, documents.name AS document, words,
    sentences, corpus_id, source_id, first_sentence, place,
    (SELECT holds & 4 > 0 FROM sources WHERE id = source_id) AS searched, stands_for
FROM documents CROSS JOIN corpora ON corpora.id = corpus_id;

CREATE VIEW all_binomials AS
SELECT
    corpora.name AS corpus, documents.corpus_id, documents.source_id, document_id,
    documents.name AS document, documents.words AS document_words,
    one.lemma AS first_word, two.lemma AS second_word, conjunctions.word AS conjunction, role,
    one.form AS first_form, two.form AS second_form, one.pos,
    CASE max(one.kind, two.kind) WHEN 0 THEN 'word' WHEN 1 THEN 'name' ELSE 'hyphenated' END AS kind,
    one.form = two.form AS echo, count, first_id, second_id, conjunction_id, fingerprints,
    in_lists, pooled, weight, again_in_order, again_in_phrase
FROM pair_counts
JOIN conjuncts AS one ON one.id = first_id
JOIN conjuncts AS two ON two.id = second_id
CROSS JOIN conjunctions ON conjunctions.id = conjunction_id
CROSS JOIN documents ON documents.id = document_id
CROSS JOIN corpora ON corpora.id = documents.corpus_id;

CREATE VIEW binomial_counts AS
SELECT
    corpus, first_word, second_word, conjunction, sum(count) AS count,
    count(DISTINCT CASE WHEN pooled IS NULL THEN document_id END)
        + coalesce(sum(pooled - again_in_order), 0) AS documents
FROM all_binomials
WHERE kind = 'word' AND NOT echo AND role != 'adjectives'
GROUP BY first_word, second_word, conjunction, corpus;

CREATE VIEW binomial_form_counts AS
SELECT
    corpus, first_form, second_form, conjunction, sum(count) AS count,
    count(DISTINCT CASE WHEN pooled IS NULL THEN document_id END)
        + coalesce(sum(pooled), 0) AS documents
FROM all_binomials
WHERE kind = 'word' AND NOT echo AND role != 'adjectives'
GROUP BY first_form, second_form, conjunction, corpus;

CREATE VIEW adjective_counts AS
SELECT
    corpus, first_word, second_word, sum(count) AS count,
    count(DISTINCT CASE WHEN pooled IS NULL THEN document_id END)
        + coalesce(sum(pooled - again_in_order), 0) AS documents
FROM all_binomials
WHERE kind = 'word' AND NOT echo AND role = 'adjectives'
GROUP BY first_word, second_word, corpus;

CREATE VIEW all_coordination_tokens AS
SELECT
    corpora.name AS corpus, documents.corpus_id, documents.source_id, document_id,
    documents.name AS document, documents.words AS document_words, sentence_id, char_start,
    char_end, set_key, arrangement,
    CASE shape WHEN 0 THEN 'framed' WHEN 1 THEN 'phrases' ELSE 'list' END AS shape,
    items, spans, conjunctions.word AS conjunction, role, pos, method, score, fingerprint, count,
    pooled, weight, again_in_order, again_in_phrase
FROM coordination_tokens
CROSS JOIN conjunctions ON conjunctions.id = conjunction_id
CROSS JOIN documents ON documents.id = document_id
CROSS JOIN corpora ON corpora.id = documents.corpus_id
WHERE NOT rejected;

CREATE VIEW coordinations AS
SELECT
    corpus, stored.document_id, document, sentence_id, sentences.text AS sentence, char_start,
    char_end, shape, '["' || replace(items, ', ', '","') || '"]' AS items, spans, conjunction, pos,
    method, score
FROM all_coordination_tokens AS stored CROSS JOIN sentences ON sentences.id = sentence_id
UNION ALL
SELECT
    corpus, document_id, document, sentence_id, sentence, char_start, char_end, 'words',
    json_array(first_form, second_form),
    json_array(
        json_array(char_start, char_start + length(trim(first_form, '-'))),
        json_array(char_end - length(trim(second_form, '-')), char_end)
    ),
    conjunction, pos, method, score
FROM all_binomial_tokens AS pair
WHERE role != 'adjectives' AND NOT EXISTS (
    SELECT 1 FROM coordination_tokens AS longer
    WHERE (longer.document_id, longer.sentence_id) = (pair.document_id, pair.sentence_id)
    AND longer.char_start <= pair.char_start AND longer.char_end >= pair.char_end
    AND NOT longer.rejected
);

CREATE VIEW coordination_items AS
SELECT
    corpus, document_id, sentence_id, coordinations.char_start AS coordination_start, shape,
    conjunction, key + 1 AS position, value AS item,
    json_extract(spans, '$[' || key || '][0]') AS char_start,
    json_extract(spans, '$[' || key || '][1]') AS char_end
FROM coordinations CROSS JOIN json_each(items);

CREATE VIEW coordination_counts AS
SELECT
    corpus, shape, min(items) AS items, role AS conjunction, sum(count) AS count,
    count(DISTINCT CASE WHEN pooled IS NULL THEN document_id END)
        + coalesce(sum(pooled - again_in_order), 0) AS documents,
    set_key
FROM all_coordination_tokens
GROUP BY set_key, arrangement, shape, role, corpus;

-- The tokens of a sentence. `tokens` adds the index, by which those of a word are found.
CREATE VIEW sentence_tokens AS
SELECT
    document_id, sentences.id AS sentence_id, position, form, word, lemma, pos, xpos,
    types.id AS type_id, blocks.id AS block_id, types.low AS type_low,
    substr(blocks.low, 2 * start + 1, 2 * length) AS sentence_low
FROM sentences
JOIN blocks ON blocks.id = block_id AND sentences.id BETWEEN first_sentence AND last_sentence
JOIN positions ON position < length
JOIN types ON types.low = substr(blocks.low, 2 * (start + position) + 1, 2)
    AND types.id / 65536 = CASE instr(CAST(high AS TEXT), char(1024 + start + position))
        WHEN 0 THEN 0
        ELSE unicode(substr(CAST(high AS TEXT),
            instr(CAST(high AS TEXT), char(1024 + start + position)) + 1, 1))
    END;

CREATE VIEW tokens AS
SELECT corpora.name AS corpus, document_id, sentence_id, position, form, word, lemma, pos, xpos
FROM sentence_tokens AS token
JOIN segments ON segments.id = block_id / 4096 AND segments.id >= 0
    AND block_id BETWEEN segments.id * 4096 AND segments.id * 4096 + 4095
JOIN postings ON segment = segments.id AND postings.type_id = token.type_id
    AND (postings.blocks IS NULL OR instr(postings.blocks, char(256 + block_id % 4096)))
JOIN documents ON documents.id = document_id
    AND sentence_id BETWEEN first_sentence AND first_sentence + sentences - 1
JOIN corpora ON corpora.id = corpus_id
WHERE instr(sentence_low, type_low);

-- Three words each side, within the sentence.
CREATE VIEW contexts AS
SELECT
    corpus, (SELECT name FROM documents WHERE id = document_id) AS document,
    (
        SELECT coalesce(group_concat(word, ' '), '') FROM sentence_tokens AS near
        WHERE near.sentence_id = token.sentence_id
        AND near.position BETWEEN token.position - 3 AND token.position - 1
    ) AS left_context,
    word,
    (
        SELECT coalesce(group_concat(word, ' '), '') FROM sentence_tokens AS near
        WHERE near.sentence_id = token.sentence_id
        AND near.position BETWEEN token.position + 1 AND token.position + 3
    ) AS right_context,
    document_id, sentence_id, position
FROM tokens AS token;
