-- Format 3. current.sql explains the tables. A line "-- Step: name" stands for a function in
-- binolex/store/file/. The views are dropped before this script, and made again after it.

DROP TABLE sentence_index;
ALTER TABLE sentences RENAME TO old_sentences;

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

-- Step: move_tokens
DROP TABLE old_sentences;
DROP TABLE form_counts;
DROP TABLE forms;

-- Step: complete_models
DELETE FROM model_arrays WHERE kind = 'classes' AND (
    name IN ('text', 'rare_words', 'rarer_words', 'documents', 'document_ends', 'expert_weights')
    OR name GLOB 'codes_*' OR name GLOB 'exemplar*');

CREATE TABLE new_sources (
    id INTEGER PRIMARY KEY,
    corpus_id INTEGER NOT NULL REFERENCES corpora,
    name TEXT NOT NULL,
    digest TEXT NOT NULL,
    file_digest TEXT NOT NULL,
    format TEXT NOT NULL,
    settings TEXT NOT NULL,
    has_text INTEGER NOT NULL DEFAULT 1,
    coverage TEXT,
    is_partial INTEGER NOT NULL DEFAULT 0,
    holds INTEGER NOT NULL DEFAULT 0,
    reader_version INTEGER NOT NULL DEFAULT 1,
    marks TEXT NOT NULL,
    earlier TEXT NOT NULL DEFAULT '',
    version INTEGER NOT NULL DEFAULT 0,
    word_list TEXT
);
INSERT INTO new_sources
SELECT id, corpus_id, name, digest, file_digest, format, settings, has_text, coverage, is_partial,
    holds, reader_version, lower(hex(randomblob(8))), earlier, (length(earlier) + 1) / 13, NULL
FROM sources;
DROP TABLE sources;
ALTER TABLE new_sources RENAME TO sources;
CREATE INDEX sources_by_digest ON sources (digest, corpus_id);
CREATE INDEX sources_by_file_digest ON sources (file_digest, corpus_id);
CREATE INDEX sources_by_name ON sources (name);
CREATE INDEX sources_by_word_list ON sources (word_list) WHERE word_list NOT NULL;

ALTER TABLE ngram_lines RENAME TO old_ngram_lines;

CREATE TABLE items (
    id INTEGER PRIMARY KEY,
    form TEXT NOT NULL,
    lemma TEXT NOT NULL,
    pos TEXT NOT NULL,
    own_lemma TEXT NOT NULL
);
CREATE INDEX items_by_form ON items (form);
CREATE INDEX items_by_lemma ON items (lemma);
CREATE INDEX items_by_own_lemma ON items (own_lemma) WHERE own_lemma != '';

CREATE TABLE coordination_types (
    id INTEGER PRIMARY KEY,
    key INTEGER NOT NULL,
    shape INTEGER NOT NULL,
    kind INTEGER NOT NULL,
    conjunction_id INTEGER NOT NULL REFERENCES conjunctions,
    first_id INTEGER NOT NULL REFERENCES items,
    last_id INTEGER NOT NULL REFERENCES items,
    inner_ids TEXT NOT NULL
);
CREATE INDEX coordination_types_by_key ON coordination_types (key);
CREATE INDEX coordination_types_by_first ON coordination_types (first_id);
CREATE INDEX coordination_types_by_last ON coordination_types (last_id);

CREATE TABLE inner_items (
    item_id INTEGER NOT NULL REFERENCES items,
    type_id INTEGER NOT NULL REFERENCES coordination_types,
    PRIMARY KEY (item_id, type_id)
) WITHOUT ROWID;

CREATE TABLE unsettled_types (id INTEGER PRIMARY KEY);

CREATE TABLE methods (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
INSERT INTO methods VALUES (0, 'detector'), (1, 'user'), (2, 'tree'), (3, 'tags'), (4, 'spacy');

CREATE TABLE uses (
    type_id INTEGER NOT NULL REFERENCES coordination_types,
    document_id INTEGER NOT NULL REFERENCES documents,
    sentence_id INTEGER NOT NULL,
    char_start INTEGER NOT NULL,
    char_end INTEGER,
    count INTEGER NOT NULL,
    in_list INTEGER,
    method INTEGER REFERENCES methods,
    score INTEGER,
    spans TEXT,
    fingerprint INTEGER,
    pooled INTEGER,
    weight INTEGER,
    again_in_order INTEGER,
    again_in_phrase INTEGER,
    PRIMARY KEY (type_id, document_id, sentence_id, char_start)
) WITHOUT ROWID;
CREATE INDEX uses_by_document ON uses (document_id, sentence_id);
CREATE INDEX uses_not_once ON uses (count) WHERE count != 1;

CREATE TABLE ngram_lines (
    document_id INTEGER NOT NULL REFERENCES documents,
    type_id INTEGER NOT NULL REFERENCES coordination_types,
    casing TEXT NOT NULL,
    count INTEGER NOT NULL,
    years TEXT NOT NULL,
    PRIMARY KEY (document_id, type_id, casing)
) WITHOUT ROWID;

CREATE TABLE corrections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid INTEGER NOT NULL,
    made INTEGER NOT NULL,
    verdict TEXT NOT NULL,
    source_digest TEXT NOT NULL,
    token TEXT NOT NULL,
    phrase TEXT NOT NULL,
    place INTEGER,
    document TEXT NOT NULL,
    sentence_digest TEXT NOT NULL,
    occurrence INTEGER NOT NULL,
    char_start INTEGER NOT NULL,
    nth INTEGER,
    UNIQUE (source_digest, place, sentence_digest, occurrence, char_start, phrase)
);

CREATE TABLE marks (
    items TEXT PRIMARY KEY,
    status TEXT NOT NULL,
    made INTEGER NOT NULL
) WITHOUT ROWID;

INSERT INTO marks SELECT replace(a, ', ', char(9)) || char(9) || b, status, 0 FROM pair_marks;

-- Step: move_coordinations
-- Step: move_corrections
DROP TABLE pair_marks;
DROP TABLE judgements;
DROP TABLE old_ngram_lines;
DROP TABLE coordination_tokens;
DROP TABLE pair_tokens;
DROP TABLE pair_counts;
DROP TABLE unsettled_conjuncts;
DROP TABLE conjuncts;
