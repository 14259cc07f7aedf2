-- Format 3. current.sql explains the tables. A line "-- Step: name" stands for a function of
-- binolex/store/file/upgrades.py. The views are dropped before this script, and made again after it.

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
    name IN ('text', 'rare_words', 'rarer_words', 'documents', 'document_ends')
    OR name GLOB 'codes_*');
