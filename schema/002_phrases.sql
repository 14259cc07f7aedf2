-- Format 2. binolex supplies fingerprint() and sentence_digest(), and then settles the phrases.

-- `lemma` is now that of the conjunct's phrase (binolex/store/phrases.py). Where a token was read
-- as another, `own_lemma` keeps that, so that the phrase can be settled again.
ALTER TABLE conjuncts ADD COLUMN own_lemma TEXT NOT NULL DEFAULT '';
CREATE INDEX conjuncts_by_own_lemma ON conjuncts (own_lemma) WHERE own_lemma != '';

-- Those whose counts have changed since the phrases were settled.
CREATE TABLE unsettled_conjuncts (id INTEGER PRIMARY KEY);
INSERT INTO unsettled_conjuncts (id) SELECT id FROM conjuncts;

-- A hash of each use's sentence, with spaces between, so that copies can be told without the text.
-- NULL where the sentences were never known.
ALTER TABLE pair_counts ADD COLUMN fingerprints TEXT;
-- How many of the uses end a list. NULL where that was never known.
ALTER TABLE pair_counts ADD COLUMN in_lists INTEGER;
UPDATE pair_counts SET (fingerprints, in_lists) = (
    SELECT group_concat(fingerprint(text), ' '), sum(in_list)
    FROM pair_tokens AS token CROSS JOIN sentences ON sentences.id = sentence_id
    WHERE (token.document_id, token.first_id, token.second_id, token.conjunction_id) =
        (pair_counts.document_id, pair_counts.first_id, pair_counts.second_id,
            pair_counts.conjunction_id)
    AND NOT rejected
)
WHERE document_id IN (SELECT id FROM documents WHERE sentences);

-- In an abridged store, a row of a pooled document stands for several documents. `weight` is its
-- damped count, in tenths. The last two are how many of its documents an earlier row has counted:
-- one of the same order, or else one of the other order.
ALTER TABLE pair_counts ADD COLUMN pooled INTEGER;
ALTER TABLE pair_counts ADD COLUMN weight INTEGER;
ALTER TABLE pair_counts ADD COLUMN again_in_order INTEGER;
ALTER TABLE pair_counts ADD COLUMN again_in_phrase INTEGER;

-- The condition always holds. It keeps SQLite from scanning the table through this index, which is
-- slow, and a query that wants the index repeats it.
CREATE INDEX pair_counts_by_document ON pair_counts (document_id) WHERE document_id > 0;

-- From 0, in its file. With the file's digest, it is what a document is known by in every store.
ALTER TABLE documents ADD COLUMN place INTEGER NOT NULL DEFAULT 0;
UPDATE documents SET place =
    id - (SELECT min(id) FROM documents AS first WHERE first.source_id = documents.source_id);

-- How many documents it pools, in an abridged store.
ALTER TABLE documents ADD COLUMN stands_for INTEGER NOT NULL DEFAULT 1;

CREATE INDEX documents_by_place ON documents (source_id, place);
DROP INDEX documents_by_source;

-- Set in the export of one author's part of a corpus, so that it is damped as that part was.
ALTER TABLE corpora ADD COLUMN had_other_authors INTEGER NOT NULL DEFAULT 0;

-- Whether it has only some of its file's documents, as in the export of a selection.
ALTER TABLE sources ADD COLUMN is_partial INTEGER NOT NULL DEFAULT 0;

-- What can be counted in it, as the bits of `Holds` in binolex/records.py.
ALTER TABLE sources ADD COLUMN holds INTEGER NOT NULL DEFAULT 0;
CREATE TEMP VIEW roles_found AS
SELECT DISTINCT source_id, role = 'adjectives' AS adjectives FROM all_binomials;
UPDATE sources SET holds = CASE
    WHEN coverage NOT NULL THEN 4 + 8 + 512
    WHEN settings LIKE '%"abridged": true%' THEN 1 + 4 + 512
    ELSE 1 + 2 + 512
        + (4 + 8) * CASE
            WHEN corpus_id IN (SELECT id FROM corpora WHERE language = 'en') THEN 1
            WHEN format IN ('conllu', 'candc', 'tagged') OR settings LIKE '%"spacy": true%' THEN 1
            ELSE id IN (SELECT source_id FROM roles_found WHERE NOT adjectives)
        END
        + 16 * CASE
            WHEN format IN ('conllu', 'candc', 'tagged') THEN 1
            WHEN format IN ('vertical', 'tei', 'bnc')
                THEN id IN (SELECT source_id FROM roles_found WHERE adjectives)
            ELSE 0
        END
        + has_text * (32 + 64 * (id NOT IN (SELECT source_id FROM source_form_counts)))
END;
DROP VIEW roles_found;

-- Where a value came from, as `Given` in binolex/store/fields.py.
ALTER TABLE document_fields ADD COLUMN given INTEGER NOT NULL DEFAULT 0;
UPDATE document_fields SET given = 3 WHERE key != 'year' OR document_id NOT IN (
    SELECT documents.id FROM sources JOIN documents ON source_id = sources.id WHERE format = 'tei');
CREATE INDEX document_fields_by_value ON document_fields (key, value);

-- A file's own value while a user's stands in its place; with no value, a key that the user emptied.
CREATE TABLE fields_set_aside (
    document_id INTEGER NOT NULL REFERENCES documents,
    key TEXT NOT NULL,
    value,
    PRIMARY KEY (document_id, key)
) WITHOUT ROWID;

-- A source that an older reader read is read again by the next ingest.
ALTER TABLE sources ADD COLUMN reader_version INTEGER NOT NULL DEFAULT 1;
-- What tells a file's versions from other files, where there are no paths: a short hash of the path
-- that it is named after, and the start of each earlier version's digest, with spaces between.
ALTER TABLE sources ADD COLUMN path_hash TEXT;
ALTER TABLE sources ADD COLUMN earlier TEXT NOT NULL DEFAULT '';
CREATE INDEX sources_by_name ON sources (name);

-- One of Google's files of 2009 covers no range of n-grams.
UPDATE sources SET coverage = json_set(coverage, '$.prefix', '')
WHERE name GLOB '*-20090715-*' AND coverage NOT NULL AND settings NOT LIKE '%"complete": true%';

-- Set once text that the model read has been changed or removed.
ALTER TABLE models ADD COLUMN holds_lost_text INTEGER NOT NULL DEFAULT 0;

-- The layout of the model's arrays.
ALTER TABLE models ADD COLUMN version INTEGER NOT NULL DEFAULT 1;
-- `fitted_on` was a hash of a whole gold sheet. It is now null for the sheet of the bundled
-- weights, and an empty list where nothing is known of the sheet.
UPDATE models SET settings = json_set(settings, '$.fitted_on', json(
    CASE json_extract(settings, '$.fitted_on') WHEN '2ab1a87e27813dcc' THEN 'null' ELSE '[]' END))
WHERE kind != 'classes';

-- A model that has the bundled weights no longer holds a copy of them.
UPDATE models SET settings = json_set(settings, '$.weights', json('{}'))
WHERE kind != 'classes' AND json_type(settings, '$.fitted_on') = 'null';

-- Lots are now drawn otherwise, so that no condition of today picks what such a model read.
UPDATE models SET settings = json_set(settings, '$.where', json((
    SELECT json_group_array(CASE WHEN lower(trim(value)) GLOB 'lot[ !<=>]*' THEN 'format 1 ' ELSE '' END || value)
    FROM json_each(settings, '$.where'))));

-- A token is known by its content and not by ids, so that its judgement outlives them.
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
-- Format 1 counted occurrences under a document's name, and kept a row for each version of a file.
INSERT OR IGNORE INTO judgements
    (id, source_digest, place, document, sentence_digest, occurrence, char_start, verdict, token)
SELECT old.id, source_digest, place, old.document, sentence_digest, coalesce(in_document, occurrence),
    char_start, verdict, token
FROM token_judgements AS old LEFT JOIN (
    SELECT digest, place, coalesce(nullif(documents.name, sources.name), '') AS document,
        sentence_digest(text) AS hashed,
        row_number() OVER (PARTITION BY source_id, documents.name, text ORDER BY sentences.id) - 1
            AS under_name,
        row_number() OVER (PARTITION BY document_id, text ORDER BY sentences.id) - 1 AS in_document
    FROM sources CROSS JOIN documents ON source_id = sources.id CROSS JOIN sentences
        ON sentences.id >= first_sentence AND sentences.id < first_sentence + documents.sentences
    WHERE digest IN (SELECT source_digest FROM token_judgements)
    AND sentence_digest(text) IN (SELECT sentence_digest FROM token_judgements)
) AS found ON (digest, found.document, hashed, under_name)
    = (source_digest, old.document, sentence_digest, occurrence)
WHERE source_digest IN (SELECT digest FROM sources) OR old.id IN (
    SELECT max(id) FROM token_judgements GROUP BY document, sentence_digest, occurrence, char_start
    HAVING NOT max(source_digest IN (SELECT digest FROM sources)));
DROP TABLE token_judgements;

DROP VIEW document_sizes;
CREATE VIEW document_sizes AS
SELECT corpora.name AS corpus, documents.id AS document_id, documents.name AS document, words,
    sentences, corpus_id, source_id, first_sentence, place,
    (SELECT holds & 4 > 0 FROM sources WHERE id = source_id) AS searched, stands_for
FROM documents CROSS JOIN corpora ON corpora.id = corpus_id;

DROP VIEW all_binomials;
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

DROP VIEW binomial_counts;
CREATE VIEW binomial_counts AS
SELECT
    corpus, first_word, second_word, conjunction, sum(count) AS count,
    count(DISTINCT CASE WHEN pooled IS NULL THEN document_id END)
        + coalesce(sum(pooled - again_in_order), 0) AS documents
FROM all_binomials
WHERE kind = 'word' AND NOT echo AND role != 'adjectives'
GROUP BY first_word, second_word, conjunction, corpus;

DROP VIEW binomial_form_counts;
CREATE VIEW binomial_form_counts AS
SELECT
    corpus, first_form, second_form, conjunction, sum(count) AS count,
    count(DISTINCT CASE WHEN pooled IS NULL THEN document_id END)
        + coalesce(sum(pooled), 0) AS documents
FROM all_binomials
WHERE kind = 'word' AND NOT echo AND role != 'adjectives'
GROUP BY first_form, second_form, conjunction, corpus;

DROP VIEW adjective_counts;
CREATE VIEW adjective_counts AS
SELECT
    corpus, first_word, second_word, sum(count) AS count,
    count(DISTINCT CASE WHEN pooled IS NULL THEN document_id END)
        + coalesce(sum(pooled - again_in_order), 0) AS documents
FROM all_binomials
WHERE kind = 'word' AND NOT echo AND role = 'adjectives'
GROUP BY first_word, second_word, corpus;

-- Lists, and the pairs that are more than "word and word". In a source without sentences,
-- `sentence_id` is 0, and `char_start` only numbers the rows.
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

-- Two bare words are a coordination of their own unless they lie inside a longer one.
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

-- A row for each order of each set of items, under the first of its spellings in the alphabet.
CREATE VIEW coordination_counts AS
SELECT
    corpus, shape, min(items) AS items, role AS conjunction, sum(count) AS count,
    count(DISTINCT CASE WHEN pooled IS NULL THEN document_id END)
        + coalesce(sum(pooled - again_in_order), 0) AS documents,
    set_key
FROM all_coordination_tokens
GROUP BY set_key, arrangement, shape, role, corpus;
