-- Format 2. binolex supplies the function fingerprint(), and settles the phrases afterwards.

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
UPDATE pair_counts SET fingerprints = (
    SELECT group_concat(fingerprint(text), ' ')
    FROM pair_tokens AS token CROSS JOIN sentences ON sentences.id = sentence_id
    WHERE (token.document_id, token.first_id, token.second_id, token.conjunction_id) =
        (pair_counts.document_id, pair_counts.first_id, pair_counts.second_id,
            pair_counts.conjunction_id)
    AND NOT rejected
)
WHERE document_id IN (SELECT id FROM documents WHERE sentences);

-- The condition always holds. It keeps SQLite from scanning the table through this index, which is
-- slow, and a query that wants the index repeats it.
CREATE INDEX pair_counts_by_document ON pair_counts (document_id) WHERE document_id > 0;

-- From 0, in its file. With the file's digest, it is what a document is known by in every store.
ALTER TABLE documents ADD COLUMN place INTEGER NOT NULL DEFAULT 0;
UPDATE documents SET place =
    id - (SELECT min(id) FROM documents AS first WHERE first.source_id = documents.source_id);

-- Whether it has only some of its file's documents, as in the export of a selection.
ALTER TABLE sources ADD COLUMN is_partial INTEGER NOT NULL DEFAULT 0;

-- What can be counted in it, as the bits of `Holds` in binolex/records.py.
ALTER TABLE sources ADD COLUMN holds INTEGER NOT NULL DEFAULT 0;
CREATE TEMP VIEW roles_found AS
SELECT DISTINCT source_id, role = 'adjectives' AS adjectives FROM all_binomials;
UPDATE sources SET holds = CASE
    WHEN coverage NOT NULL THEN 4 + 8
    WHEN settings LIKE '%"abridged": true%' THEN 1 + 4
    ELSE 1 + 2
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

-- The layout of the model's arrays.
ALTER TABLE models ADD COLUMN version INTEGER NOT NULL DEFAULT 1;
-- `fitted_on` was a hash of a whole gold sheet. It is now null for the sheet of the bundled
-- weights, and an empty list where nothing is known of the sheet.
UPDATE models SET settings = json_set(settings, '$.fitted_on', json(
    CASE json_extract(settings, '$.fitted_on') WHEN '2ab1a87e27813dcc' THEN 'null' ELSE '[]' END))
WHERE kind != 'classes';

DROP VIEW document_sizes;
CREATE VIEW document_sizes AS
SELECT corpora.name AS corpus, documents.id AS document_id, documents.name AS document, words,
    sentences, corpus_id, source_id, first_sentence, place,
    (SELECT holds & 4 > 0 FROM sources WHERE id = source_id) AS searched
FROM documents CROSS JOIN corpora ON corpora.id = corpus_id;

DROP VIEW all_binomials;
CREATE VIEW all_binomials AS
SELECT
    corpora.name AS corpus, documents.corpus_id, documents.source_id, document_id,
    documents.name AS document, documents.words AS document_words,
    one.lemma AS first_word, two.lemma AS second_word, conjunctions.word AS conjunction, role,
    one.form AS first_form, two.form AS second_form, one.pos,
    CASE max(one.kind, two.kind) WHEN 0 THEN 'word' WHEN 1 THEN 'name' ELSE 'hyphenated' END AS kind,
    one.form = two.form AS echo, count, first_id, second_id, conjunction_id, fingerprints
FROM pair_counts
JOIN conjuncts AS one ON one.id = first_id
JOIN conjuncts AS two ON two.id = second_id
CROSS JOIN conjunctions ON conjunctions.id = conjunction_id
CROSS JOIN documents ON documents.id = document_id
CROSS JOIN corpora ON corpora.id = documents.corpus_id;
